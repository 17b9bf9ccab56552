import { resolve } from 'node:path'
import { defineConfig } from 'vite'

// The bench is bundled, as the product is. A loader of sources puts a getter on every import, which slows hot loops.
export default defineConfig({
  resolve: { alias: { '@shared': resolve('shared') } },
  logLevel: 'warn',
  build: { ssr: 'bench/run.ts', outDir: 'node_modules/.cache/bench', target: 'node20.19' },
})
