import { doubleSurnames, formOfAddress, surnames } from '@shared/prose/name-parts'
import type { Joining, Sighting } from './find'

// Chinese has no capitals, so a name is known by its company: it opens clauses, it speaks, it is spoken to, and it
// holds together whatever stands on either side. The sets have both simplified and traditional forms.

const setOf = (characters: string) => new Set(characters)

/** Pronouns, particles, and the words that most often stand beside a name. */
const neverInName = setOf(
  '的了着著是不我你他她它们們这這那么麼吗嗎呢吧啊呀也就都又还還便却卻只被把给給在与與之其此乃亦皆曰说說问問笑听聽见見个個些很没沒要到去吾汝已因而且但',
)
const neverLast = setOf('道来來大一忙急自上下中里裡等出有看想叫令引领領怒喜惊驚答叹嘆从從将將家手心又站坐走点點摇搖')
const neverFirst = setOf('和对對向跟同叫令请請让讓将將有来來一两兩众眾各每若如至回往入')

const speaks =
  /^\p{Script=Han}{0,3}[道曰说說问問][：:，,]?\s*[“「『"‘：:]|^(?:点|點|摇|搖)了?(?:点|點|摇|搖)?(?:头|頭)|^皱|^心[中里裡]|^(?:闻言|聞言|听|聽)/u
/** What only a person does or has. Modern prose seldom says who speaks, and shows what they do meanwhile. */
const behaves =
  /^(?:[也又却卻便就才正已还還忙只都没沒不]|[一-鿿]{2}地)?(?:[说說道曰问問答喊叫笑叹嘆骂罵哭哼看望瞪盯瞧瞥听聽想愣怔抬站坐蹲跪走伸皱皺摇搖咬拱扭接递遞掏摸拍揉眯摆擺挥揮吓嚇领領引]|[点點低回转轉][了过過]?[点點头頭身]|把|沉默|沉吟|开口|開口|大[怒喜惊驚叫喝]|闻言|聞言|心[中里裡头頭]|的?(?:脸|臉|眼[睛神]?|嘴|声音|聲音|手))/u
const beforeObject = setOf('对對向与與跟和给給把被见見着著问問叫唤喚请請谓謂令命让讓同找是了替朝冲衝遣使拜杀殺斩斬')
const beforeCommonNoun = setOf('个個位名那这這些的群几幾众眾')
const beforePlace = setOf('在到回往去至入进進出离離赴于於')
const placeEnding = /[城州国國村镇鎮谷山县縣郡关關岛島河江湖寺庙廟院园園楼樓街洞岭嶺]$/
const factionEnding = /[宗门門派帮幫教盟阁閣殿府族家会會]$/

const clauses = /\p{Script=Han}{2,}/gu
const isHan = (code: number) => code >= 0x3400 && code <= 0x9fff
const leastCount = 4

interface Tally {
  count: number
  opens: number
  speaks: number
  behaves: number
  owns: number
  listed: number
  counted: number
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
        behaves: 0,
        owns: 0,
        listed: 0,
        counted: 0,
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
      if (opens && behaves.test(text.slice(end, end + 6))) tally.behaves++
      if (before === '、' || text[end] === '、') tally.listed++
      if (text[end] === '的') tally.owns++
      if (beforeCommonNoun.has(before)) tally.counted++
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
    const [acts, nominal] = [Math.max(speaks, tally.behaves), (object + tally.owns) / count]
    const isCommon = tally.counted > count * 0.15
    const looksLikeName =
      (surnamed || /^阿.$/.test(name)) &&
      (!isWord(name) || acts > count * 0.08 || speaking > 0.04) &&
      !/[氏使国國]$/.test(name)
    const isPerson = looksLikeName
      ? acts + tally.listed >= 1 && nominal + tally.listed / count > 0.03 && opens > count * 0.1
      : acts >= 2 && acts > count * 0.04 && nominal > 0.04 && opens > count * 0.15
    if (isPerson && !(ending && placed > acts)) {
      const sure =
        !isCommon &&
        (looksLikeName
          ? acts + tally.listed / 2 > count * 0.03
          : !isWord(name) && acts > count * 0.15 && addressed > 0.06)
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

const surnameOf = (name: string): string => name.slice(0, doubleSurnames.has(name.slice(0, 2)) ? 2 : 1)
const hasSurname = (name: string): boolean => surnames.has(surnameOf(name)) || doubleSurnames.has(surnameOf(name))

/** The names that the text itself gives as one person's, as in 姓刘，名备，字玄德 or 叫卜大，人称卜老艄. */
function declaredIn(text: string, names: ReadonlySet<string>): [whole: string, other: string][] {
  const formal = text.matchAll(/姓(\p{Script=Han}{1,2}?)，?[名讳諱](\p{Script=Han}{1,2}?)，?表?字(\p{Script=Han}{2})/gu)
  const pairs = Array.from(formal, ([, surname = '', given = '', style = '']): [string, string] => [
    surname + given,
    style,
  ])
  const byname =
    /(\p{Script=Han}{2,4})[，,]?(?:[^。！？\n]{0,6}(?:[喊叫称稱唤喚][他她]|人[称稱]|外[号號]|[绰綽][号號])|表?字)“?(\p{Script=Han}{2,4})/gu
  for (const [, before = '', after = ''] of text.matchAll(byname)) {
    const whole = [-4, -3, -2].map((from) => before.slice(from)).find((each) => names.has(each))
    const other = [4, 3, 2].map((to) => after.slice(0, to)).find((each) => names.has(each))
    if (whole && other) pairs.push([whole, other])
  }
  return pairs
}

/** A given name belongs to its whole name, and a surname with a form of address to the only one who has that surname. */
export function joinChinese(people: readonly Sighting[], text: string): Joining {
  const names = new Set(people.map(({ name }) => name))
  const mains = new Map(
    declaredIn(text, names).flatMap(([whole, other]) => (names.has(other) && whole !== other ? [[other, whole]] : [])),
  )
  const isAddress = (name: string) => hasSurname(name) && formOfAddress.test(name.slice(surnameOf(name).length))
  const wholes = people.filter(({ name, sure }) => sure && hasSurname(name) && !isAddress(name) && !mains.has(name))
  // A courtesy name is also used with the surname.
  for (const [other, whole] of [...mains])
    if (names.has(surnameOf(whole) + other)) mains.set(surnameOf(whole) + other, whole)
  const shared = new Set<string>()
  for (const { name, count, sure } of people.filter(({ name }) => !mains.has(name))) {
    // A given name is used far more often than the whole name. A common word may only happen to end one.
    const fuller = people.filter(
      (other) =>
        other.name !== name &&
        other.name.endsWith(name) &&
        other.count >= count / (sure || hasSurname(other.name) ? 20 : 3) &&
        !formOfAddress.test(name),
    )
    const surname = isAddress(name) ? surnameOf(name) : /^[老小](.)(?:$|掌|[师師])/u.exec(name)?.[1]
    const kin = fuller.length > 0 ? fuller : wholes.filter((other) => surnameOf(other.name) === surname)
    const [only, another] = kin
    // A wife or a mother is called by her husband's name.
    const isOwn = fuller.length > 0 || !/[娘妈媽姐妹姨嫂婆母太奶婶嬸]|夫人/.test(name)
    if (only && !another && isOwn) mains.set(name, only.name)
    else if (another && isOwn) shared.add(name)
  }
  return { mains, shared }
}
