import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: 'tests/e2e',
  timeout: 90_000,
  expect: { timeout: 10_000 },
  use: { actionTimeout: 30_000 },
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  projects: [
    { name: 'chromium', testIgnore: 'desktop.spec.ts' },
    // Windows on one display take the focus from each other, which ends a composition or a hover.
    { name: 'desktop', testIgnore: 'browser.spec.ts', workers: 1 },
  ],
})
