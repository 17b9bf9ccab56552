import type { Output } from '@shared/contract'
import type { Dimension } from '@shared/contract/style'
import { isSceneBreak, linesOf } from '@shared/prose/document'
import { countLength } from '@shared/prose/text'
import { audit } from '../../ledger/audit'
import type { Session, Tx } from '../../store/store'
import { craftSettingsOf } from '../craft-settings'
import { orderOf } from '../manuscript/order'
import { workOf } from '../manuscript/works'
import { driftScorer, shortestScored, usualThreshold } from './drift'
import { evenlySpaced } from './spacing'
import { mergedDimensions, mergedHabits, type Traits } from './traits'

declare module '../../store/json-columns' {
  interface JsonColumns {
    traits: Traits
  }
}

export const versionsOf = ({ db }: Session, workId: string) =>
  db.selectFrom('styleVersions').selectAll().where('workId', '=', workId).orderBy('version').execute()

const latestVersion = ({ db }: Session, workId: string) =>
  db
    .selectFrom('styleVersions')
    .selectAll()
    .where('workId', '=', workId)
    .orderBy('version', 'desc')
    .limit(1)
    .executeTakeFirst()

export const samplesOf = ({ db }: Session, ids: readonly string[]) =>
  db
    .selectFrom('styleSamples')
    .selectAll()
    .where((eb) => eb('id', '=', eb.fn.any(eb.val(ids))))
    .orderBy('id')
    .execute()

type SampleRow = Awaited<ReturnType<typeof samplesOf>>[number]

/** The latest version's samples that are not of a chapter in the trash. */
export async function currentSamples(session: Session, workId: string): Promise<SampleRow[]> {
  const order = await orderOf(session, workId)
  const latest = await latestVersion(session, workId)
  const samples = latest ? await samplesOf(session, latest.sampleIds) : []
  return samples.filter(({ chapterId }) => order.has(chapterId))
}

/** The fingerprint for writing the chapter at `position`: that of the samples from before it. Empty without any. */
export async function fingerprintBefore(session: Session, workId: string, position: number): Promise<Dimension[]> {
  const [{ language }, order] = [await workOf(session, workId), await orderOf(session, workId)]
  const samples = (await currentSamples(session, workId)).filter(
    ({ chapterId }) => order.positionOf(chapterId) < position,
  )
  return samples.length > 0 ? mergedDimensions(samples, language) : []
}

const probesUsed = 400

/** Gives the function that scores a text's paragraphs against the work's samples. */
export async function driftGaugeOf(session: Session, workId: string): Promise<(text: string) => Output<'style.drift'>> {
  const { language } = await workOf(session, workId)
  const threshold = (await craftSettingsOf(session, workId)).driftThreshold ?? usualThreshold
  const samples = await currentSamples(session, workId)
  const probes = evenlySpaced(
    samples.flatMap(({ traits }) => traits.probes),
    probesUsed,
  )
  const score = driftScorer(mergedHabits(samples), probes, language)
  const isScored = (line: string) => !isSceneBreak(line) && countLength(line, language) >= shortestScored[language]
  return (text) => ({
    threshold,
    paragraphs: score
      ? linesOf(text)
          .filter(isScored)
          .map((line) => ({ text: line, drift: score(line) }))
      : [],
  })
}

export async function addVersion(tx: Tx, workId: string, sampleIds: string[]): Promise<void> {
  const version = ((await latestVersion(tx, workId))?.version ?? 0) + 1
  await tx.db.insertInto('styleVersions').values({ workId, version, sampleIds }).execute()
  await audit(tx, { workId, actor: 'author', action: 'style.changed', detail: { version, samples: sampleIds.length } })
}
