import { defineConfig } from 'vite';

// /parlor.js: the library and the lobby kit, for pages that have no build step of their own.
export default defineConfig({
  build: {
    outDir: '../build/web',
    emptyOutDir: false,
    reportCompressedSize: false,
    lib: { entry: 'src/package/index.ts', formats: ['es'], fileName: () => 'parlor.js' },
  },
});
