import '../styles/index.css';
import 'uplot/dist/uPlot.min.css';

import { mount } from 'svelte';

import Ops from './Ops.svelte';

const dark = matchMedia('(prefers-color-scheme: dark)');
const followTheme = () =>
  (document.documentElement.dataset.theme = dark.matches ? 'dark' : 'light');
dark.addEventListener('change', followTheme);
followTheme();

mount(Ops, { target: document.body });
