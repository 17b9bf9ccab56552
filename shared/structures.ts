import type { Language } from './prose/text'

type Worded = readonly [zh: string, en: string]

/** The ways to shape a story that the guide offers, each with the stages that its outline goes through. */
const table = {
  acts: {
    name: ['三幕', 'Three acts'],
    stages: [
      ['开端', 'Setup'],
      ['打破日常的事', 'What upsets it'],
      ['踏上不归路', 'No way back'],
      ['中点', 'Midpoint'],
      ['最低谷', 'The low point'],
      ['高潮', 'Climax'],
      ['结局', 'Resolution'],
    ],
  },
  circle: {
    name: ['故事圈', 'Story circle'],
    stages: [
      ['安于现状', 'At ease'],
      ['有所求', 'A want'],
      ['进入陌生之地', 'Into the unknown'],
      ['摸索适应', 'Learning its ways'],
      ['如愿', 'Getting it'],
      ['付出代价', 'The price'],
      ['归来', 'The return'],
      ['已非故我', 'Changed'],
    ],
  },
  snowflake: {
    name: ['雪花法', 'Snowflake'],
    stages: [
      ['一句话', 'In one sentence'],
      ['局面', 'The situation'],
      ['第一场灾难', 'First disaster'],
      ['第二场灾难', 'Second disaster'],
      ['第三场灾难', 'Third disaster'],
      ['结局', 'The ending'],
      ['各人的线', "Each character's line"],
    ],
  },
  volumes: {
    name: ['网文分卷', 'Web-novel volumes'],
    stages: [
      ['开篇三章', 'The first three chapters'],
      ['主角的依仗', "The hero's edge"],
      ['第一卷', 'Volume one'],
      ['第二卷', 'Volume two'],
      ['第三卷', 'Volume three'],
      ['往后各卷', 'Later volumes'],
      ['大结局', 'The finale'],
    ],
  },
} satisfies Record<string, { name: Worded; stages: Worded[] }>

export function structuresIn(language: Language): { key: keyof typeof table; name: string; stages: string[] }[] {
  const side = language === 'zh' ? 0 : 1
  return Object.entries(table).map(([key, { name, stages }]) => ({
    key: key as keyof typeof table,
    name: name[side],
    stages: stages.map((stage) => stage[side]),
  }))
}

/** The structure that a plan's text names. The author may also describe one of their own. */
export const structureNamed = (text: string, language: Language) =>
  structuresIn(language).find(({ name }) => text.toLowerCase().startsWith(name.toLowerCase()))
