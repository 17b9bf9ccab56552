import type { Card } from '@shared/contract/bible'
import type { Point, Thread } from '@shared/contract/threads'
import type { Language } from '@shared/prose/text'
import { fieldLabel, typeLabel, valueLabel } from '@shared/vocabulary'

const zh = {
  premise: '作品',
  rule: '世界的硬规则',
  entity: '人物与设定',
  inDraft: '待审稿中另外出现的人物与设定',
  thread: '伏笔',
  recap: '前情',
  previous: '上一章',
  beats: '本章细纲',
  note: '作者批注',
  draft: '待审稿',
  genre: '题材',
  protagonist: '主角',
  aliases: '又称',
  excerpt: '节选',
  named: '细纲提到',
  due: '已到回收期',
  overdue: '已过回收期',
  live: '未到回收期，不要揭底',
  planted: '埋下时',
  latest: '最近',
  colon: '：',
  list: '；',
  aside: (text: string) => `（${text}）`,
  chapter: (number: number) => `第${number}章`,
}

const en: typeof zh = {
  premise: 'The work',
  rule: 'Hard rules of the world',
  entity: 'Cast and setting',
  inDraft: 'Others named in the draft',
  thread: 'Threads',
  recap: 'The story so far',
  previous: 'Previous chapter',
  beats: 'Beats for this chapter',
  note: "Author's notes",
  draft: 'Draft under review',
  genre: 'Genre',
  protagonist: 'protagonist',
  aliases: 'also called',
  excerpt: 'excerpt',
  named: 'in the beats',
  due: 'due now',
  overdue: 'overdue',
  live: 'not due; do not reveal',
  planted: 'planted',
  latest: 'latest',
  colon: ': ',
  list: '; ',
  aside: (text) => ` (${text})`,
  chapter: (number) => `ch. ${number}`,
}

/** The words that frame the story's memory in a prompt. */
export const wording: Record<Language, typeof zh> = { zh, en }

export function cardText({ name, type, protagonist, aliases, fields }: Card, language: Language): string {
  const words = wording[language]
  const about = [protagonist ? words.protagonist : typeLabel(type, language)]
  if (aliases.length > 0) about.push(words.aliases + words.colon + aliases.join(language === 'zh' ? '、' : ', '))
  const lines = fields.map(({ field, values }) => {
    const list = values.map(({ value }) => valueLabel(field, value, language)).join(words.list)
    return `- ${fieldLabel(field, language)}${words.colon}${list}`
  })
  return [name + words.aside(about.join(words.list)), ...lines].join('\n')
}

export function threadText(thread: Thread, timing: 'named' | 'due' | 'overdue' | 'live', language: Language): string {
  const words = wording[language]
  const line = (label: string, at: Point | null, text: string) =>
    text ? [`- ${label}${at?.number ? words.aside(words.chapter(at.number)) : ''}${words.colon}${text}`] : []
  const latest = thread.steps.at(-1)
  return [
    `${thread.code} ${thread.title}${words.aside(words[timing])}`,
    ...line(words.planted, thread.planted, thread.note || (thread.quote ?? '')),
    ...(latest ? line(words.latest, latest.at, latest.note || (latest.quote ?? '')) : []),
  ].join('\n')
}
