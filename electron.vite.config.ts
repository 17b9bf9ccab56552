import { resolve } from 'node:path'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

const alias = { '@shared': resolve('shared') }
const commonJs = { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs' } as const

export default defineConfig({
  main: {
    resolve: { alias },
    build: {
      target: 'node18',
      // Everything is bundled but the packages that hold native code.
      externalizeDeps: false,
      rolldownOptions: {
        input: {
          desktop: 'src-main/hosts/desktop/main.ts',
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
      target: 'chrome114',
      minify: true,
      // Screens load lazily and share their classes.
      cssCodeSplit: false,
      chunkSizeWarningLimit: 1500,
      rolldownOptions: { input: resolve('src-renderer/index.html') },
    },
  },
})
