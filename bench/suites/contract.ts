import { docFromText } from '@shared/prose/document'
import type { BenchWork } from '../support/bench'
import { chapterTexts, textSource } from '../support/books'
import { medianTimes, sizeCells, sizeColumns, type Suite } from '../support/measure'

const [prose = ''] = chapterTexts(1)

const suite: Suite = async (bench) => {
  const { call } = bench
  const works = await bench.works()
  const refOf = ({ workId, chapterId }: BenchWork) => ({ workId, chapterId })
  const revisions = new Map<BenchWork, number>()
  for (const work of works) revisions.set(work, (await call('chapters.text', refOf(work))).revision)

  const methods: Record<string, (work: BenchWork, round: number) => Promise<unknown>> = {
    'chapters.list': ({ workId }) => call('chapters.list', { workId }),
    'chapters.text': (work) => call('chapters.text', refOf(work)),
    async 'chapters.save'(work, round) {
      const save = { ...refOf(work), baseRevision: revisions.get(work) ?? 0, doc: docFromText(`${prose}${round}`) }
      revisions.set(work, (await call('chapters.save', save)).revision)
    },
    'context.preview': ({ workId }) => call('context.preview', { workId, beats: '玄德与孔明议事' }),
    'threads.board': ({ workId }) => call('threads.board', { workId }),
    'bible.cast': (work) => call('bible.cast', refOf(work)),
  }
  const rows = []
  for (const [name, method] of Object.entries(methods))
    rows.push([`\`${name}\``, ...sizeCells(await medianTimes(works, method))])
  return [{ title: `Methods of the contract, on text from ${textSource}`, columns: ['Method', ...sizeColumns], rows }]
}
export default suite
