import { resolve } from 'node:path'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

const alias = { '@shared': resolve('shared') }
const commonJs = { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs' } as const

export default defineConfig({
  main: {
    resolve: { alias },
    build: {
      // The command line runs on the author's own Node: see `engines` in package.json.
      target: 'node20.19',
      // Everything is bundled but the packages that hold native code.
      externalizeDeps: false,
      rolldownOptions: {
        input: {
          desktop: 'src-main/hosts/desktop/main.ts',
          'desktop-app': 'src-main/hosts/desktop/app.ts',
          cli: 'src-main/hosts/cli/main.ts',
          worker: 'src-main/hosts/worker.ts',
        },
        external: ['@github/keytar', 'fs-native-extensions', 'pg-native'],
        output: commonJs,
      },
    },
  },
  preload: {
    resolve: { alias },
    // A sandboxed preload must be CommonJS and may require nothing but `electron`.
    build: { externalizeDeps: false, rolldownOptions: { input: { index: 'src-preload/index.ts' }, output: commonJs } },
  },
  renderer: {
    root: 'src-renderer',
    resolve: { alias },
    plugins: [react()],
    build: {
      // `fubi serve` shows the same page in the author's own browser.
      target: 'es2024',
      minify: true,
      // Screens load lazily and share their classes.
      cssCodeSplit: false,
      chunkSizeWarningLimit: 1500,
      rolldownOptions: { input: resolve('src-renderer/index.html') },
    },
  },
})
