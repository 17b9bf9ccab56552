import { cellsOf, hasMark, isNote, sceneBreakText, type Doc, type DocNode, type Span } from './document'

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }

/** Drops the control characters that XML cannot hold in any form. */
// eslint-disable-next-line no-control-regex
export const xmlSafe = (text: string): string => text.replace(/[\0-\x08\v\f\x0E-\x1F\uFFFE\uFFFF]/g, '')

export const escapeMarkup = (text: string): string => xmlSafe(text).replace(/[&<>"]/g, (each) => entities[each] ?? each)

function spanHtml(span: Span): string {
  const text = escapeMarkup(span.text)
  const inner = hasMark(span, 'italic') ? `<em>${text}</em>` : text
  return hasMark(span, 'bold') ? `<strong>${inner}</strong>` : inner
}

const spansHtml = (spans: readonly Span[] = []): string => spans.map(spanHtml).join('')

export const boxClass = 'system-message'

function blockHtml(block: DocNode): string {
  // Publishing platforms drop <hr>, and the break with it.
  if (block.type === 'sceneBreak') return `<p class="break">${sceneBreakText}</p>`
  if (block.type === 'paragraph') {
    const opening = block.attrs.role === 'box' ? `<p class="${boxClass}">` : '<p>'
    return block.content?.length ? `${opening}${spansHtml(block.content)}</p>` : ''
  }
  const rows = cellsOf(block).map((cells) => `<tr>${cells.map((cell) => `<td>${spansHtml(cell)}</td>`).join('')}</tr>`)
  return `<table>${rows.join('')}</table>`
}

/** A chapter's story as markup that is both HTML and XHTML. */
export const docHtml = (doc: Doc): string =>
  doc.content
    .filter((block) => !isNote(block))
    .map(blockHtml)
    .filter(Boolean)
    .join('\n')
