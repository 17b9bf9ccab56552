import { estimateTokens } from '@shared/prose/text'
import type { BenchWork } from '../support/bench'
import { asTextFile, chapterTexts, textSource } from '../support/books'
import { promptOf, startInstantProvider } from '../support/instant-provider'
import { medianTimes, ms, ratio, sizeCells, sizeColumns, time, type Suite } from '../support/measure'

const beats = '玄德与孔明议事，定下借箭之计'
const [prose = ''] = chapterTexts(1)

const newcomer = (at: number) => ({
  ...{ name: `新人${at}`, role: 'supporting', traits: [], description: prose.slice(at * 200, at * 200 + 200) },
  ...{ appearance: '', speech: '', motive: '', backstory: '', secret: '', ending: '' },
})

const answers: Record<string, object> = {
  outliner: {
    departure: '',
    chapters: Array.from({ length: 10 }, (_, at) => ({ number: at + 1, title: '借箭', beats })),
  },
  characters: { characters: [1, 2, 3].map(newcomer) },
  vetter: { conflicts: [] },
}

const suite: Suite = async (bench) => {
  const { call } = bench
  const works = await bench.works()
  const provider = await startInstantProvider(({ response_format }) =>
    JSON.stringify(answers[response_format?.json_schema?.name ?? ''] ?? '答'),
  )
  const added = await call('providers.add', { name: 'planning', protocol: 'openai', url: provider.url, model: 'm' })

  const asks: Record<string, (work: BenchWork) => Promise<unknown>> = {
    'Outline ten chapters': ({ workId, chapters }) => call('generate.outline', { workId, from: chapters + 1 }),
    'Three characters, with both checks': ({ workId }) => call('generate.characters', { workId, count: 3 }),
    'The recap skill': ({ workId }) => call('skills.run', { workId, skill: 'skill:recap' }),
  }
  const reads: Record<string, (work: BenchWork, round: number) => Promise<unknown>> = {
    'Save beats': ({ workId, chapterId }, round) =>
      call('plans.setBeats', { workId, chapterId, beats: beats + String(round) }),
    'Read the plans of 50 chapters': ({ workId, chapters }) =>
      call('plans.stretch', { workId, from: chapters - 49, count: 50 }),
    'List what waits': ({ workId }) => call('suggestions.list', { workId }),
  }
  const times = []
  const tokens = []
  for (const [name, ask] of Object.entries(asks)) {
    times.push([name, ...sizeCells(await medianTimes(works, ask, 5))])
    const sent = []
    for (const work of works) {
      const from = provider.served.length
      await ask(work)
      sent.push(provider.served.slice(from).reduce((sum, { request }) => sum + estimateTokens(promptOf(request)), 0))
    }
    tokens.push([name, ...sent, ratio(sent[1] ?? NaN, sent[0] ?? NaN)])
  }
  for (const [name, read] of Object.entries(reads)) times.push([name, ...sizeCells(await medianTimes(works, read))])

  const workId = works[1]?.workId ?? ''
  const preview = () => call('context.preview', { workId, beats })
  const [bare = NaN] = await medianTimes([preview], (run) => run())
  const shelf = []
  for (const chapters of [30, 1000]) {
    const files = [{ name: 'reference.txt', base64: asTextFile(chapterTexts(chapters)).toString('base64') }]
    let itemId = ''
    const imported = await time(async () => (itemId = (await call('shelf.import', { files })).id))
    await call('shelf.bind', { workId, itemId, binding: { shown: true, searchable: true, sent: true } })
    const search = () => call('shelf.search', { workId, text: beats })
    const first = await time(search)
    const [later = NaN, context = NaN] = await medianTimes([search, preview], (run) => run())
    const added = (await preview()).items.reduce((sum, item) => sum + (item.kind === 'shelf' ? item.tokens : 0), 0)
    shelf.push([chapters, ms(imported), ms(first), ms(later), ratio(context, bare), added])
    await call('shelf.setRemoved', { itemId, removed: true })
  }

  await call('providers.remove', { providerId: added.id })
  provider.close()
  return [
    {
      title: `Planning, with a model that answers at once, on ${textSource}`,
      columns: ['Step', ...sizeColumns],
      rows: times,
    },
    { title: 'Tokens that planning sends (estimated)', columns: ['Step', ...sizeColumns], rows: tokens },
    {
      title: 'A reference book, bound to the work of 3,000 chapters',
      columns: ['Its chapters', 'Import', 'First search', 'Later search', 'Context, to that with none', 'Tokens added'],
      rows: shelf,
    },
  ]
}
export default suite
