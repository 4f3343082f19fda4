import '../styles/index.css';
import 'uplot/dist/uPlot.min.css';

import { mount } from 'svelte';

import '../ui/theme.svelte';
import Ops from './Ops.svelte';

mount(Ops, { target: document.body });
