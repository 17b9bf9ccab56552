import { found } from '@shared/errors'
import type { BenchWork } from '../support/bench'
import { chapterTexts } from '../support/books'
import { answerTo, startInstantProvider } from '../support/instant-provider'
import { medianTimes, sizeCells, sizeColumns, type Suite } from '../support/measure'

const [prose = ''] = chapterTexts(1)
const sentence = prose.slice(400, 460).replace(/\n/g, '')

/** Each work gets chapters of its own for this, which go to the trash afterwards. */
const suite: Suite = async (bench) => {
  const { call } = bench
  let reply = prose
  const provider = await startInstantProvider((request) => answerTo(request, reply, {}))
  const added = await call('providers.add', { name: 'steering', protocol: 'openai', url: provider.url, model: 'm' })

  const works = await bench.works()
  const open = async ({ workId }: BenchWork) => ({ workId, chapterId: (await call('chapters.create', { workId })).id })
  const refs = await Promise.all(works.map(open))
  const rows: string[][] = []
  async function measure(name: string, work: (ref: (typeof refs)[number], round: number) => unknown, rounds = 7) {
    rows.push([name, ...sizeCells(await medianTimes(refs, work, rounds))])
  }
  for (const ref of refs) await call('plans.setBeats', { ...ref, beats: '玄德与孔明议事 → 云长请战 → 军令状' })

  await measure('Price a series of 10', (ref) => call('series.quote', { ...ref, count: 10 }))
  await measure('Redraft with a note', async (ref, round) => {
    const latest = (await call('candidates.list', ref)).at(-1)
    await call('drafts.write', { ...ref, note: `第${round}条`, from: latest && { candidateId: latest.id } })
  })
  for (const ref of refs) {
    const { id: candidateId } = found((await call('candidates.list', ref)).at(-1), 'draft')
    await call('drafts.take', { ...ref, candidateId })
  }
  await measure(
    'Polish a paragraph, and take it',
    async (ref, round) => {
      const { doc, plain } = await call('chapters.text', ref)
      reply = `${plain.split('\n')[round] ?? ''}众皆默然。`
      const blockIds = [doc.content[round]?.attrs.id ?? '']
      const [rewording] = await call('help.ask', { ...ref, action: 'polish', passage: { blockIds } })
      await call('help.take', { ...ref, candidateId: found(rewording, 'suggestion').id })
    },
    3,
  )
  reply = `见前文：[[${sentence}]]`
  await measure('Ask, and check the quote', (ref, round) =>
    call('talk.ask', { ...ref, question: prose.slice(round * 30, round * 30 + 20) }),
  )
  await measure('List rewrites to learn from', ({ workId }) => call('voice.get', { workId }))
  await measure('List flagged drafts', ({ workId }) => call('drafts.shaken', { workId }))

  for (const ref of refs) await call('structure.delete', ref)
  await call('providers.remove', { providerId: added.id })
  provider.close()
  return [{ title: 'Steering, with an instant provider', columns: ['Work', ...sizeColumns], rows }]
}
export default suite
