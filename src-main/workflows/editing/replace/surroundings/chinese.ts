import type { Reader, Surrounding } from './surroundings'

// Any two Chinese characters may be a word, and no dictionary has them all. So one character counts as a name only in
// the company that a name keeps. The sets have both simplified and traditional forms.

const particles = '了着著也都又还還便就才却卻只已曾正在是不没沒未再竟倒亦乃遂即皆既并並'
const joiners = '和与與跟同及或而且但因若对對向把被给給让讓叫将將为為替比从從朝往'
const verbs =
  '见見问問看望听聽想找寻尋等请請送救杀殺打抓拉推扶抱拍瞪盯喊唤喚骂罵劝勸告拦攔追带帶领領陪帮幫爱愛恨怕信教令命谓謂遣随隨接迎留'
const intransitives =
  '曰道说說答讲講笑哭叹嘆怒惊驚喜愣怔慌忙急点點摇搖抬低回转轉站坐躺跪走跑跳来來去到进進出退起伸拿提握拔挺举舉放收取拱拜皱皺咬闭閉睁睜闻聞知觉覺' +
  '死醒睡吃喝写寫读讀做引率纵縱勒催欲要会會能可敢肯应應该該有无無'
const manners =
  '大很太更最忽猛连連赶趕立刚剛终終仍依缓緩轻輕冷淡微沉暗默独獨自一这這那心手脸臉眼身们們你我他她啊呀吗嗎呢吧'

const before = new Set(`${particles}${joiners}${verbs}说說道到住诉訴知得`)
const after = new Set('的' + particles + joiners + verbs + intransitives + manners)
/** What opens speech. A name stands before it only as the one who is spoken to. */
const opensSpeech = /[：:“「『]/

const segmenter = new Intl.Segmenter('zh', { granularity: 'word' })
const isHan = (character: string): boolean => character >= '\u3400' && character <= '\u9fff'

const isWord = (text: string): boolean => segmenter.segment(text).containing(0)?.segment === text

/** Asks `read` once for each character, by its code. */
function byCharacter<Value>(read: (character: string) => Value): (code: number) => Value {
  const known = new Map<number, Value>()
  return (code) => {
    if (!known.has(code)) known.set(code, read(String.fromCharCode(code)))
    return known.get(code) as Value
  }
}

export function chineseReader(name: string): Reader {
  const alone = { word: name, isName: true }
  if (name.length > 2) return () => alone

  /** What a character on one side makes of the name. `company` are those that a name of one character may have there. */
  const sideOf = (join: (character: string) => string, company: ReadonlySet<string>) =>
    byCharacter((character): (Surrounding & { listed: boolean }) | undefined => {
      if (!isHan(character)) return undefined
      const word = join(character)
      const listed = isWord(word)
      // A longer word that holds two characters of a name is named after it.
      if (name.length > 1) return listed ? { word, listed, isName: true } : undefined
      return { word, listed, isName: !listed && company.has(character) }
    })
  const [leftOf, rightOf] = [sideOf((left) => left + name, before), sideOf((right) => name + right, after)]

  return (text, at) => {
    const [left, right] = [leftOf(text.charCodeAt(at - 1) || 0), rightOf(text.charCodeAt(at + name.length) || 0)]
    if (right?.listed) return right
    if (left?.listed) return left
    if (right && !right.isName) return right
    if (left && !left.isName) return left
    const quoting = left && !right && opensSpeech.test(text.charAt(at + 1)) && !verbs.includes(text.charAt(at - 1))
    return quoting ? { word: text.slice(at - 1, at + 2), isName: false } : (right ?? alone)
  }
}
