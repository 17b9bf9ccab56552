import type { Sighting } from './find'

// Chinese has no capitals, so a name is known by its company: it opens clauses, it speaks, it is spoken to, and it
// holds together whatever stands on either side. The sets have both simplified and traditional forms.

const setOf = (characters: string) => new Set(characters)

const surnames = setOf(
  '王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林罗羅高郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭曾萧蕭肖田董袁潘蒋蔣蔡余杜叶葉程苏蘇魏吕呂丁任沈姚卢盧姜崔钟鍾谭譚陆陸汪范金石廖贾賈夏韦韋傅方白邹鄒孟熊秦邱江尹薛阎閻段雷侯龙龍史陶黎贺賀顾顧毛郝龚龔邵万萬钱錢严嚴武戴莫孔汤湯温溫康施文柳楚云雲凌慕洛墨乔喬庄莊宁寧纪紀关關鲁魯燕裴霍岳祝项項庞龐甘荀樊颜顏齐齊华華安易常尤柴宫宮童聂聶梅盛殷苗蓝藍季夜姬',
)
const doubleSurnames = new Set(
  '司马 司馬 诸葛 諸葛 欧阳 歐陽 上官 东方 東方 令狐 独孤 獨孤 南宫 南宮 皇甫 公孙 公孫 慕容 夏侯 西门 西門 宇文 长孙 長孫 轩辕 軒轅 司徒 尉迟 尉遲'.split(
    ' ',
  ),
)
/** What follows a surname and is no given name. */
const formOfAddress =
  /[人夫子爷爺娘妈媽姐妹哥弟兄叔伯姨嫂婆公母父老生师師军軍王总總长長主官相]$|^(?:太太|奶奶|姥姥|掌[柜櫃门門])$/

/** Whether `full` is a surname and then the given name `short`. */
export function isSurnamed(short: string, full: string): boolean {
  const surname = full.slice(0, -short.length)
  return (surnames.has(surname) || doubleSurnames.has(surname)) && !formOfAddress.test(short)
}

/** Pronouns, particles, and the words that most often stand beside a name. */
const neverInName = setOf(
  '的了着著是不我你他她它们們这這那么麼吗嗎呢吧啊呀也就都又还還便却卻只被把给給在与與之其此乃亦皆曰说說问問笑听聽见見个個些很没沒要到去吾汝已因而且但',
)
const neverLast = setOf('道来來大一忙急自上下中里裡里等出有看想叫令引领領怒喜惊驚答叹嘆')
const neverFirst = setOf('和对對向跟同叫令请請让讓将將有来來一两兩众眾各每若如至回往入')

const speaks =
  /^\p{Script=Han}{0,3}[道曰说說问問][：:，,]?\s*[“「『"‘：:]|^(?:点|點|摇|搖)了?(?:点|點|摇|搖)?(?:头|頭)|^皱|^心[中里裡]|^(?:闻言|聞言|听|聽)/u
const beforeObject = setOf('对對向与與跟和给給把被见見着著问問叫唤喚请請谓謂令命让讓同找是了')
const beforePlace = setOf('在到回往去至入进進出离離赴于於')
const placeEnding = /[城州国國村镇鎮谷山县縣郡关關岛島河江湖寺庙廟院园園楼樓街洞岭嶺]$/
const factionEnding = /[宗门門派帮幫教盟阁閣殿府族家会會]$/

const clauses = /\p{Script=Han}{2,}/gu
const isHan = (code: number) => code >= 0x3400 && code <= 0x9fff
const leastCount = 5

interface Tally {
  count: number
  opens: number
  speaks: number
  object: number
  placed: number
  left: Map<string, number>
  right: Map<string, number>
}

const isPossible = (name: string): boolean =>
  !neverFirst.has(name.charAt(0)) &&
  !neverLast.has(name.charAt(name.length - 1)) &&
  !Array.from(name).some((each) => neverInName.has(each))

/** What opens a clause, or follows a word of motion, more than once. */
function candidatesIn(text: string): Set<string> {
  const counts = new Map<string, number>()
  for (const [clause] of text.matchAll(clauses)) {
    for (let at = 0; at < clause.length - 1; at++) {
      if (at > 0 && !beforePlace.has(clause.charAt(at - 1))) continue
      for (let end = at + 2; end <= Math.min(at + 4, clause.length); end++) {
        const name = clause.slice(at, end)
        counts.set(name, (counts.get(name) ?? 0) + 1)
      }
    }
  }
  return new Set([...counts].flatMap(([name, count]) => (count > 1 && isPossible(name) ? name : [])))
}

function tallied(text: string, candidates: ReadonlySet<string>): Map<string, Tally> {
  const starts = new Set(Array.from(candidates, (name) => name.slice(0, 2)))
  const tallies = new Map<string, Tally>()
  const bump = (sides: Map<string, number>, at: number) =>
    isHan(text.charCodeAt(at)) && sides.set(text.charAt(at), (sides.get(text.charAt(at)) ?? 0) + 1)
  for (let at = 0; at < text.length; at++) {
    if (!starts.has(text.slice(at, at + 2))) continue
    const before = text.charAt(at - 1)
    for (let end = at + 2; end <= at + 4; end++) {
      const name = text.slice(at, end)
      if (!candidates.has(name)) continue
      const tally: Tally = tallies.get(name) ?? {
        count: 0,
        opens: 0,
        speaks: 0,
        object: 0,
        placed: 0,
        left: new Map(),
        right: new Map(),
      }
      tallies.set(name, tally)
      tally.count++
      const opens = !isHan(text.charCodeAt(at - 1))
      if (opens) tally.opens++
      if (opens && speaks.test(text.slice(end, end + 7))) tally.speaks++
      if (beforeObject.has(before)) tally.object++
      if (beforePlace.has(before)) tally.placed++
      bump(tally.left, at - 1)
      bump(tally.right, end)
    }
  }
  return tallies
}

/** It is only a piece of something longer if one neighbour that could belong to a name nearly always comes with it. */
function standsAlone({ count, left, right }: Tally): boolean {
  const clings = (sides: Map<string, number>, apart: Set<string>) =>
    [...sides].some(([each, times]) => times > count * 0.75 && !neverInName.has(each) && !apart.has(each))
  return !clings(left, neverFirst) && !clings(right, neverLast)
}

export function chineseNames(text: string): Sighting[] {
  const tallies = tallied(text, candidatesIn(text))
  const segmenter = new Intl.Segmenter('zh', { granularity: 'word' })
  const isWord = (name: string) => segmenter.segment(name).containing(0)?.segment === name

  // In an older style, a speaker goes by one character of the name.
  const spoken = new Map<string, number>()
  for (const [, each = ''] of text.matchAll(/(?<!\p{Script=Han})(\p{Script=Han})[道曰][：:]/gu))
    spoken.set(each, (spoken.get(each) ?? 0) + 1)

  const found = new Map<string, Sighting>()
  for (const [name, tally] of [...tallies].sort((a, b) => a[0].length - b[0].length)) {
    const { count, opens, object, placed } = tally
    if (count < leastCount || doubleSurnames.has(name) || !standsAlone(tally)) continue
    // A name with the next word stuck to it.
    const stem = found.get(name.slice(0, 2)) ?? found.get(name.slice(0, 3))
    if (stem?.type === 'character' && count < stem.count * 0.4) continue

    const surnamed = doubleSurnames.has(name.slice(0, 2)) || (name.length < 4 && surnames.has(name.charAt(0)))
    if (/^[二三四五诸諸][人位将將]$/.test(name)) continue
    const speaks = tally.speaks + (surnamed && opens > count / 4 ? (spoken.get(name.slice(-1)) ?? 0) : 0)
    const [speaking, addressed] = [speaks / count, object / count]
    const ending = placeEnding.test(name) ? 'place' : factionEnding.test(name) ? 'faction' : undefined
    if (speaks >= 2 && speaking > 0.02 && addressed > 0.04 && opens > count * 0.15) {
      const sure = surnamed ? speaking > 0.04 : !isWord(name) && speaking > 0.08 && addressed > 0.06
      found.set(name, { name, type: 'character', count, sure })
    } else if (ending && placed > count * 0.15 && (name.length > 2 || !isWord(name))) {
      found.set(name, { name, type: ending, count, sure: name.length > 2 && placed > count * 0.25 })
    }
  }
  // What a longer name ends with was counted with it.
  for (const { name, count } of [...found.values()]) {
    const tail = found.get(name.slice(1))
    if (tail) tail.count -= count
  }
  return [...found.values()].filter(({ count }) => count >= leastCount)
}
