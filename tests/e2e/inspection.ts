import AxeBuilder from '@axe-core/playwright'

/** Returns once the page has stopped changing. */
export function settle(page, quietMs = 80) {
  return page.evaluate(
    (quietMs) =>
      new Promise((resolve) => {
        const done = () => (observer.disconnect(), resolve())
        let timer = setTimeout(done, quietMs)
        const observer = new MutationObserver(() => (clearTimeout(timer), (timer = setTimeout(done, quietMs))))
        observer.observe(document.body, { subtree: true, childList: true, characterData: true })
      }),
    quietMs,
  )
}

/** Runs in the page. */
function findFaultyText() {
  const faults = []
  const inEnglish = document.documentElement.lang === 'en'
  const root = document.querySelector('dialog[open]') ?? document.body
  const scrolls = (element) => /auto|scroll/.test(getComputedStyle(element).overflowX)
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
  const range = document.createRange()
  const texts = [...root.querySelectorAll('[aria-label], [title], [placeholder]')].flatMap((element) =>
    ['aria-label', 'title', 'placeholder'].flatMap((name) => element.getAttribute(name) ?? []),
  )
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode
    if (!data.trim() || !parentElement.checkVisibility() || parentElement.closest('.seal, textarea, pre, code'))
      continue
    texts.push(data)
    range.selectNode(walker.currentNode)
    const text = range.getBoundingClientRect()
    let box = parentElement
    while (getComputedStyle(box).display === 'inline') box = box.parentElement
    if (box.closest('svg') || scrolls(box) || getComputedStyle(box).textOverflow === 'ellipsis') continue
    const { left, right, width } = box.getBoundingClientRect()
    // A line may end on hanging spaces or punctuation.
    if (width > 1 && (text.left < left - 8 || text.right > right + 8)) faults.push(`overflows: ${data}`)
  }
  for (const text of texts) {
    // The tests' library has a Chinese name, and the page of prompts lists their own gaps.
    if (text.includes('我的 书房') || text.includes('{{heading}}')) continue
    if (/^[a-z]\w+(\.[a-z]\w*)+$|\{\{|\bundefined\b|\bNaN\b|\[object /.test(text)) faults.push(`raw: ${text}`)
    if (inEnglish && text !== '中文' && /[\p{Script=Han}（），。：]/u.test(text)) faults.push(`Chinese: ${text}`)
  }
  for (const element of [document.documentElement, ...root.querySelectorAll('*')]) {
    const sideways = element.scrollWidth > element.clientWidth + 1 && element.clientWidth > 0
    if (sideways && (scrolls(element) || !element.parentElement)) faults.push(`scrolls sideways: ${element.className}`)
  }
  if (document.documentElement.scrollHeight > innerHeight + 1) faults.push('taller than the window')
  return faults
}

/** Text that leaves its box, is a phrase's key or gap, or is Chinese in the English interface. */
export const faultyText = (page) => page.evaluate(findFaultyText)

export async function seriousAxeFindings(page) {
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ['violations'] })
    .setLegacyMode()
    .analyze()
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(' | ')}`)
}
