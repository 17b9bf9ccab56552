import type { Place } from '@shared/contract/review'
import { quotationsIn } from '@shared/prose/speech'
import type { Language } from '@shared/prose/text'
import { firstFew } from '../findings/new-finding'
import { clauseAround, placeAt, sentenceAround, within, type Span } from './spots'

/** A place where the text names someone who is dead by then. */
export interface DeadMention extends Span {
  name: string
  death: Place['against']
}

interface Grammar {
  /** Earlier in the sentence: it looks back. */
  recalls: RegExp
  /** Of a paragraph: it looks back, or the story is in the present again. */
  flashback: RegExp
  present: RegExp
  /** After the name: it is spoken of, owned, or in the past. */
  passive: RegExp
  /** All that may stand before the subject in its clause. */
  leadIn: RegExp
  /** After the name: a deed or words, wherever in the clause the name stands. */
  deed: RegExp
  /** Before the name: words that it says, or a deed done to it. */
  tag?: RegExp
  object: RegExp
}

const grammars: Record<Language, Grammar> = {
  zh: {
    recalls: /想起|想到|记得|记起|回忆|忆起|当年|当初|那年|从前|生前|昔日?|往日|年前|原来|后人/,
    flashback:
      /^\s*(?:那是|还是|想)?(?:当年|当初|那一?年|从前|.{1,4}年[以之]?前|那时候?.{1,3}[才还])|(?:[想忆记]起|回到)了?[^，。！？]{0,4}(?:那[个一]?(?:年|[春夏秋冬]天|[天夜晚])|从前|小时候)/,
    present:
      /^\s*(?:[而可但]?(?:如今|现在|眼下|此刻|而今|今[日天夜晚])|.{0,12}(?:回过神|收回思绪|惊醒)|[^\p{L}\p{N}]+$)/u,
    passive:
      /^(?:$|[、的之所乃是字]|[已既虽身新早一]?经?[死亡殁丧故没]|去世|过世|不在|生前|在[世时日]|临[终死]|当[年初日]|昔|从前|曾|[尸墓坟灵遗庙祠棺柩]|首级|[长次幼少]?[子女妻弟兄侄孙父母]|[旧部手]下?[将兵人]|留下|[说讲教提]过|被[害杀]|遇害|阵亡)/,
    leadIn:
      /^(?:[却且话再]说|[只忽但却]见|[只忽]听得?|[这此那]时候?|于是|[忽突]然间?|随后|接着|然后|次日|[而但可]是?|当下|.{1,5}[后时里中前上])?$/,
    deed: /^(?:[^，。！？]{0,4}?[曰道说问答喊叫笑]$|[又也便就却忙正]?(?:[缓慢轻冷悄默]{2}地?)?(?:[走站坐笑点摇抬转推拔伸叹皱][了着进出起过头身开手眉]|开口|大[怒喜笑叫喝惊]))/,
    object: /[把对向给替为与和跟同像如似是杀害祭葬哭念想梦见了]$|(?<![大老主副部名武小末上众诸守之员])将$/,
  },
  en: {
    recalls: /\b(?:remember|recall|recollect|used to|years? (?:ago|before|earlier)|thought (?:of|back)|the late)/i,
    flashback:
      /^\s*(?:(?:[\w-]+ ){0,3}(?:years?|long) (?:ago|before|earlier)|back then)\b|\b(?:remembered|recalled|thought back to) th(?:at|e) (?:\w+ )?(?:day|night|year|spring|summer|autumn|winter)\b/i,
    present: /^\s*(?:(?:but |and )?(?:now|today|tonight|back in the present|the memory|that was)\b|[^\p{L}\p{N}]+$)/iu,
    passive:
      /^(?:$|['’]| (?:I|you|he|she|it|we|they|there|this|the|an?|(?:any|some|no|every)(?:one|body|thing))\b|\s*(?:had (?:\w+ly |once |always |never |often )?(?:been|\w+e[dn]|said|told|left|made|gone|done|known|kept|taught)|used to|would (?:have|always|never)|(?:was|is|lay) (?:\w+ )?(?:dead|gone|buried|killed|murdered)|died|perished|drowned|once|who|of)\b)/,
    leadIn:
      /(?:^|\b(?:and|but|then|when|while|as|so|now|until|yet|before|till|here) |[—–-])(?:(?:Mrs?|Ms|Dr)\.? |Miss |Captain |Sir |Lady |old )?$/i,
    deed: /^ (?:\w+ly )?(?:\w{2,}ed|said|says|spoke|came|went|took|stood|sat|ran|rose|gave|drew|shook|threw|held|began|made|saw|felt)\b/,
    tag: /\b(?:said|says|cried|asked|replied|answered|whispered|shouted|muttered|exclaimed|added|continued|returned) (?:(?:Mrs?|Ms|Dr)\.? |Miss |Captain |old )?$/,
    object: /\b(?:of|for|to|with|about|like|that|which) $/,
  },
}

/** A flashback is taken to be over once it has not named its dead for so many paragraphs. */
const flashbackGap = 3

/** Whether a mention is in a flashback, which runs on from its first paragraph for as long as it keeps to that person. */
function isInFlashback(text: string, { flashback, present }: Grammar, { from, name }: DeadMention): boolean {
  let gap = 0
  for (let start = from, own = true; start >= 0 && gap <= flashbackGap; own = false) {
    const end = start
    start = end > 0 ? text.lastIndexOf('\n', end - 1) : -1
    const paragraph = text.slice(start + 1, end)
    if (flashback.test(paragraph)) return own || gap === 0 || paragraph.includes(name)
    if (!own && !paragraph.trim()) continue
    if (present.test(own ? paragraph + name : paragraph)) return false
    gap = own || paragraph.includes(name) ? 0 : gap + 1
  }
  return false
}

/** The mentions, outside speech and recollection, where the dead are the ones who act or speak. */
export function findDeadActing(text: string, language: Language, mentions: readonly DeadMention[]): Place[] {
  if (mentions.length === 0) return []
  const { recalls, passive, leadIn, deed, tag, object } = grammars[language]
  const speech = quotationsIn(text).spans
  const acting = mentions.filter((mention) => {
    const { from, to } = mention
    const clause = clauseAround(text, mention)
    const [before, after] = [text.slice(clause.from, from), text.slice(to, clause.to)]
    if (within(speech, from) || recalls.test(text.slice(sentenceAround(text, mention).from, from))) return false
    const speaks = (tag?.test(before) && !/^['’]/.test(after)) ?? (!before && /^[：:]/.test(text.slice(to)))
    const acts = !passive.test(after) && (leadIn.test(before) || (deed.test(after) && !object.test(before)))
    // As in "Nell, who had not moved, spoke".
    const setOff =
      language === 'en' &&
      !before &&
      text[to] === ',' &&
      /^[\n.]|^$/.test(
        text
          .slice(Math.max(0, from - 2), from)
          .trim()
          .slice(-1),
      )
    return (speaks || acts || setOff) && !isInFlashback(text, grammars[language], mention)
  })
  return firstFew(acting, ({ name }) => name).map((each) =>
    placeAt(text, each, { about: each.name, against: each.death }),
  )
}
