import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { _electron, type ElectronApplication, type Page } from '@playwright/test'
import { build } from 'vite'
import { clientOf } from '@shared/contract'
import type { Backup } from '@shared/contract/backup'
import { dayOf } from '@shared/days'
import { openApp } from '../../src-main/app'
import { platformOf } from '../../src-main/hosts/platform'
import type { Bench } from './bench'

export const hasElectron = existsSync(process.env.ELECTRON_OVERRIDE_DIST_PATH ?? 'node_modules/electron/dist')

/** The arguments with which an Electron as old as 25 can run Fubi. */
export const withShims = ['-r', resolve('tests/support/electron-25.cjs')]

/** A minute after the window opens, the daily backup would start in the middle of a measurement. */
export const backUpForToday = (bench: Bench): Promise<void> =>
  bench.lend(async () => {
    const app = await openApp({ ...platformOf(resolve('out'), bench.folder), databaseUrl: undefined, backupLookMs: 50 })
    const isTodays = ({ reason, createdAt }: Backup) =>
      reason === 'daily' && dayOf(new Date(createdAt)) === dayOf(new Date())
    try {
      for (const end = Date.now() + 300_000; Date.now() < end; await sleep(100)) {
        const { backups, running } = await clientOf(app)('backups.status', {})
        if (!running && backups.some(isTodays)) return
      }
      throw new Error('The daily backup was not made.')
    } finally {
      await app.close()
    }
  })

/** Opens the desktop window at a chapter of the bench's library. */
export async function inWindow<T>(
  bench: Bench,
  { workId, chapterId }: { workId: string; chapterId: string },
  use: (page: Page, electron: ElectronApplication) => Promise<T>,
): Promise<T> {
  await bench.call('preferences.set', { place: { workId, chapterId } })
  await backUpForToday(bench)
  return bench.lend(async () => {
    const args = [...withShims, '.', `--user-data-dir=${join(bench.folder, 'profile')}`]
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
