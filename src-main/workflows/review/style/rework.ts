import type { Output } from '@shared/contract'
import { FubiError } from '@shared/errors'
import { blocksOf } from '@shared/prose/document'
import { textOf, type ChapterRef } from '../../../story/manuscript/texts'
import { workOf } from '../../../story/manuscript/works'
import { currentSamples } from '../../../story/style/fingerprints'
import { liveFindings } from '../findings/shown'
import type { Services } from '../../services'
import { rework } from '../../drafting/help'

const instructions = {
  zh: '这一段不像本书的文风。照本书的文风重写；情节、人名和对话的意思不变，篇幅相近。',
  en: "This paragraph has drifted from the book's style. Rewrite it in that style, at about the same length, keeping its events, its names and the sense of what is said.",
}

/** One press pays for no more paragraphs than an author would read through; the next takes the next worst. */
const mostAtOnce = 12

export async function reworkDrift(services: Services, ref: ChapterRef): Promise<Output<'style.rework'>> {
  const { store } = services
  if ((await currentSamples(store, ref.workId)).length === 0)
    throw new FubiError('no_style', 'No style has been learnt yet.')
  const places = (await liveFindings(store, ref)).flatMap(({ kind, places }) => (kind === 'drift' ? places : []))
  const worst = places
    .filter(({ dismissed }) => !dismissed)
    .sort((a, b) => (b.amount ?? 0) - (a.amount ?? 0))
    .slice(0, mostAtOnce)
  const blocks = blocksOf((await textOf(store, ref)).doc)
  const blockIds = blocks.filter(({ text }) => worst.some(({ quote }) => quote === text.trim())).map(({ id }) => id)
  if (blockIds.length === 0) return { candidateIds: [] }
  const instruction = instructions[(await workOf(store, ref.workId)).language]
  return { candidateIds: (await rework(services, ref, { blockIds, instruction })).map(({ id }) => id) }
}
