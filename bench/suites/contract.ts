import { docFromText } from '@shared/prose/document'
import type { BenchWork } from '../support/bench'
import { chapterTexts, leadName, textSource } from '../support/books'
import { medianTimes, sizeCells, sizeColumns, type Suite } from '../support/measure'

const [prose = ''] = chapterTexts(1)

const suite: Suite = async (bench) => {
  const { call } = bench
  const works = await bench.works()
  const refOf = ({ workId, chapterId }: BenchWork) => ({ workId, chapterId })
  const revisions = new Map<BenchWork, number>()
  for (const work of works) revisions.set(work, (await call('chapters.text', refOf(work))).revision)
  // The entity with the most facts and the most mentions.
  const leads = new Map<BenchWork, string | undefined>()
  for (const work of works) leads.set(work, (await call('bible.card', { ...refOf(work), name: leadName }))?.id)

  const methods: Record<string, (work: BenchWork, round: number) => Promise<unknown>> = {
    'chapters.list': ({ workId }) => call('chapters.list', { workId }),
    'chapters.text': (work) => call('chapters.text', refOf(work)),
    async 'chapters.save'(work, round) {
      const save = { ...refOf(work), baseRevision: revisions.get(work) ?? 0, doc: docFromText(`${prose}${round}`) }
      revisions.set(work, (await call('chapters.save', save)).revision)
    },
    'context.preview': ({ workId }) => call('context.preview', { workId, beats: '玄德与孔明议事' }),
    async 'chapters.save, then context.preview'(work, round) {
      await methods['chapters.save']?.(work, round + 1000)
      await methods['context.preview']?.(work, round)
    },
    'threads.board': ({ workId }) => call('threads.board', { workId }),
    'bible.entries': ({ workId }) => call('bible.entries', { workId }),
    'bible.entries, searching': ({ workId }) => call('bible.entries', { workId, search: '第12条' }),
    'bible.profile': (work) => call('bible.profile', { workId: work.workId, entityId: leads.get(work) ?? '' }),
    'bible.state': (work) => call('bible.state', { workId: work.workId, subject: leads.get(work) ?? '' }),
    'bible.names': (work) => call('bible.names', refOf(work)),
    'memory.flagged': ({ workId }) => call('memory.flagged', { workId }),
    'structure.move': (work, round) =>
      call('structure.move', { ...refOf(work), position: work.chapters - (round % 2 ? 0 : 5) }),
    'bible.cast': (work) => call('bible.cast', refOf(work)),
  }
  const rows = []
  for (const [name, method] of Object.entries(methods))
    rows.push([`\`${name}\``, ...sizeCells(await medianTimes(works, method, name.startsWith('structure') ? 5 : 101))])
  return [{ title: `Methods of the contract, on text from ${textSource}`, columns: ['Method', ...sizeColumns], rows }]
}
export default suite
