import type { Finding, LocalKind } from '@shared/contract/review'
import { evenlySpaced } from '../../src-main/story/style/spacing'
import type { Bench } from './bench'
import { isBalanced, planted, planters, seededPick } from './faults'
import { castOf, type OpenNovel } from './novels'

const chaptersPlanted = 24

export interface Trial {
  /** Of the untouched chapters. */
  findings: (Finding & { real: boolean })[]
  plants: { kind: LocalKind; found: boolean }[]
}

/** Checks each chapter of a novel as it is, then some of them with one fault of each kind. */
export async function tryLocalChecks({ call }: Bench, novel: OpenNovel): Promise<Trial> {
  const { workId, language, chapters } = novel
  const words = planted[language]
  const cast = castOf(novel)
  const ours = [
    { name: words.dead, facts: [{ field: 'status', value: 'dead' }] },
    { name: words.early, since: chapters.at(-1)?.position },
  ]
  await call('bible.import', { workId, file: { entities: [...cast, ...ours] } })
  for (const kind of ['banned', 'sensitive'] as const) await call('rules.add', { workId, kind, text: words[kind] })

  const trial: Trial = { findings: [], plants: [] }
  for (const { chapterId, text } of chapters) {
    // A paragraph that is left open before one that starts with a mark may be a long speech, and does not count.
    const unbalanced = text
      .split('\n')
      .some((line, at, lines) => !isBalanced(line) && !/^[“"「]/.test(lines[at + 1] ?? ''))
    for (const finding of await call('review.live', { workId, chapterId }))
      trial.findings.push({ ...finding, real: finding.kind === 'unpaired' && unbalanced })
  }

  const names = cast.flatMap(({ name, aliases = [] }) => [name, ...aliases])
  const { chapterLength } = await call('works.get', { workId })
  const pick = seededPick(20_270_102)
  for (const [turn, { chapterId, position, text }] of evenlySpaced(chapters.slice(1, -1), chaptersPlanted).entries()) {
    const ref = { workId, chapterId }
    async function findingsWith(changed: string): Promise<Finding[]> {
      await call('chapters.setText', { ...ref, text: changed })
      return call('review.live', ref)
    }
    const earlier = chapters.filter((each) => each.position < position).map((each) => each.text)
    const ground = { language, lines: text.split('\n'), earlier, names, pick, turn }
    const plants = Object.entries(planters).map(([kind, plant]) => ({ kind: kind as LocalKind, finds: plant(ground) }))
    const faulty = ground.lines.join('\n')
    const findings = await findingsWith(faulty)
    for (const { kind, finds } of plants) {
      if (finds)
        trial.plants.push({
          kind,
          found: findings.some((each) => each.kind === kind && each.places.some(finds)),
        })
    }

    if (turn % 4 < 2) {
      const units = earlier.join('\n').match(language === 'zh' ? /\S\s*/g : /\S+\s*/g) ?? []
      const resized = units.slice(-chapterLength * (turn % 4 === 0 ? 0.3 : 2.5)).join('')
      if (units.length > 3 * chapterLength)
        trial.plants.push({
          kind: 'length',

          found: (await findingsWith(resized)).some(({ kind }) => kind === 'length'),
        })
    }
    await call('chapters.setText', { ...ref, text })
  }
  return trial
}
