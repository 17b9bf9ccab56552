import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { _electron, type ElectronApplication, type Page } from '@playwright/test'
import { build } from 'vite'
import type { Bench } from './bench'

export const hasElectron = existsSync(process.env.ELECTRON_OVERRIDE_DIST_PATH ?? 'node_modules/electron/dist')

/** Opens the desktop window at a chapter of the bench's library. */
export async function inWindow<T>(
  bench: Bench,
  { workId, chapterId }: { workId: string; chapterId: string },
  use: (page: Page, electron: ElectronApplication) => Promise<T>,
): Promise<T> {
  await bench.call('preferences.set', { place: { workId, chapterId } })
  // The daily backup would start in the middle of a timing.
  await bench.call('backups.catchUp', {})
  return bench.lend(async () => {
    const shim = join(process.cwd(), 'tests/support/builtin-module.cjs')
    const args = ['-r', shim, '.', `--user-data-dir=${join(bench.folder, 'profile')}`]
    const electron = await _electron.launch({ args, env: { ...process.env, FUBI_LIBRARY: bench.folder } })
    try {
      const page = await electron.firstWindow()
      page.on('dialog', () => undefined)
      await page.waitForSelector('.ProseMirror p')
      return await use(page, electron)
    } finally {
      await electron.close()
    }
  })
}

/** In the page: settles once the next frame has been drawn. */
export const nextFrame = 'new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))'

/** In the page: opens the chapter before, and gives the time to the frame that shows its text. */
export const turnBack = `(async () => {
  const [began, before] = [performance.now(), document.querySelector('.ProseMirror')]
  dispatchEvent(new KeyboardEvent('keydown', { key: 'PageUp', code: 'PageUp', altKey: true }))
  do await ${nextFrame}
  while ([before, null].includes(document.querySelector('.ProseMirror')))
  return performance.now() - began
})()`

/** A script that defines `openBareEditor(element, content)`. */
export async function bareEditorScript(): Promise<string> {
  const built = await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, lib: { entry: 'bench/support/bare-editor.js', formats: ['iife'], name: 'bare' } },
  })
  const [bundle] = [built].flat().flatMap((result) => ('output' in result ? result.output[0].code : []))
  return bundle ?? ''
}
