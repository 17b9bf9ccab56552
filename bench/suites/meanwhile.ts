import type { Page } from '@playwright/test'
import type { Input, MethodName } from '@shared/contract'
import { found } from '@shared/errors'
import { asTextFile, chapterTexts } from '../support/books'
import { promptOf, startInstantProvider } from '../support/instant-provider'
import { median, ms, time, type Suite } from '../support/measure'
import { hasElectron, inWindow } from '../support/window'

const [prose = ''] = chapterTexts(1)
const keyGapMs = 60

/** Types until `work` is done. A key's time runs from outside the app, so a stalled main process shows in it too. */
async function typeDuring(page: Page, work: () => Promise<unknown>): Promise<string[]> {
  const session = await page.context().newCDPSession(page)
  await page.locator('.ProseMirror p').first().click()
  await page.evaluate('void (tasks.length = 0)')
  const state = { done: false }
  const working = work().finally(() => (state.done = true))
  const keys: number[] = []
  while (!state.done) {
    keys.push(await time(() => session.send('Input.dispatchKeyEvent', { type: 'keyDown', key: '字', text: '字' })))
    await page.waitForTimeout(keyGapMs)
  }
  await working
  const tasks = await page.evaluate<number[]>('tasks')
  return [
    String(keys.length),
    String(tasks.length),
    tasks.length > 0 ? ms(Math.max(...tasks)) : 'under 50 ms',
    ms(median(keys)),
    ms(Math.max(...keys)),
  ]
}

const suite: Suite = async (bench) => {
  if (!hasElectron)
    return [{ title: "Typing meanwhile: skipped, since Electron's binary is missing", columns: [], rows: [] }]
  const work = found((await bench.works()).at(-1), 'work')
  const { workId } = work
  const provider = await startInstantProvider((request) =>
    promptOf(request).includes('aliases') ? JSON.stringify({ digest: prose.slice(0, 150), facts: [] }) : prose,
  )
  const { id: providerId } = await bench.call('providers.add', {
    name: 'meanwhile',
    protocol: 'openai',
    url: provider.url,
    model: 'm',
  })
  const unreadId = await bench.importText('unread', asTextFile(chapterTexts(300)))
  const { id: chapterId } = await bench.call('chapters.create', { workId })
  const book = asTextFile(chapterTexts(3000)).toString('base64')

  const rows = await inWindow(bench, work, async (page) => {
    const call = <Name extends MethodName>(method: Name, input: Input<Name> | string) =>
      page.evaluate<{ jobId: string }>(
        `fubi.call('${method}', ${typeof input === 'string' ? input : JSON.stringify(input)}).then(JSON.parse).then(({ value, error }) => {
          if (error) throw new Error(error.message)
          return { jobId: value?.jobId }
        })`,
      )
    await page.evaluate(`window.tasks = []
      new PerformanceObserver((list) => tasks.push(...list.getEntries().map(({ duration }) => duration))).observe({ type: 'longtask' })`)
    // The file is chosen before the typing begins; its import is what runs meanwhile.
    await page.evaluate(
      `fubi.call('import.open', { files: [{ name: 'b.txt', base64: '${book}' }] }).then(JSON.parse).then(({ value }) => (window.importId = value.importId))`,
    )
    const during: Record<string, () => Promise<unknown>> = {
      Nothing: () => page.waitForTimeout(3000),
      async 'A planted task of 80 ms, as a control'() {
        await page.evaluate(
          'void setTimeout(() => { for (const end = performance.now() + 80; performance.now() < end; ); })',
        )
        await page.waitForTimeout(1000)
      },
      async 'A stream'() {
        provider.paceMs = 600
        await call('drafts.write', { workId, chapterId })
        provider.paceMs = 0
      },
      'An import of 10 million characters': () => call('import.commit', '{ importId }'),
      'A reading of 300 chapters': async () => call('jobs.wait', await call('parse.start', { workId: unreadId })),
      'A backup': () => call('backups.create', { workId }),
    }
    const measured = []
    for (const [name, run] of Object.entries(during)) measured.push([name, ...(await typeDuring(page, run))])
    return measured
  })
  await bench.call('structure.delete', { workId, chapterId })
  await bench.call('providers.remove', { providerId })
  provider.close()
  const columns = ['During', 'Keys', 'Tasks over 50 ms', 'Longest task', 'Median key', 'Slowest key']
  return [{ title: 'Typing while other work runs, at 3,000 chapters', columns, rows }]
}
export default suite
