import { Extension } from '@tiptap/core'
import { Fragment, Slice, type Node } from '@tiptap/pm/model'
import { Plugin } from '@tiptap/pm/state'
import { isSceneBreak } from '@shared/prose/document'
import { withoutInvisible } from '@shared/prose/tidy'

/** Whether this was copied from a chapter, and so is as the author left it, origins and all. */
export const isOwnCopy = (html: string): boolean => html.includes('data-pm-slice') && /\sdata-id="[\w-]+"/.test(html)

/** What a page holds but does not show as text: Word's bullets, footnote marks and comments, and watermarks. */
const unseen = [
  ...['rt', 'rp', 'del', 'svg', 'button', 'select', 'textarea', '[hidden]', '.MsoCommentReference'],
  '[data-style*="mso-element:comment"]',
  ...['display:none', 'visibility:hidden', 'mso-hide:all', 'mso-list:ignore'].map((rule) => `[data-style*="${rule}"]`),
].join()

const emphases = {
  strong: /(?<![\w-])font-weight:(?:bold|[6-9]00)/,
  em: /(?<![\w-])font-style:italic/,
}

/** Leaves markup that says only what the page showed: its words, their emphasis, its paragraphs and its tables. */
function cleanHtml(html: string): string {
  // The content security policy has the parser drop styles, so they are read under another name.
  const inert = html
    .replace(/<style\b[^]*?<\/style>/gi, '')
    .replace(/<[a-z][^<>]*>/gi, (tag) => tag.replace(/\sstyle\s*=/gi, ' data-style='))
  const page = new DOMParser().parseFromString(inert, 'text/html')
  for (const element of page.body.querySelectorAll<HTMLElement>('[data-style]')) {
    const style = (element.dataset.style = element.dataset.style?.replace(/\s/g, '').toLowerCase() ?? '')
    // Google Docs wraps all that is copied in a <b> that is not bold.
    if (element.tagName === 'B' && style.includes('font-weight:normal')) element.replaceWith(...element.childNodes)
    for (const [tag, rule] of Object.entries(emphases)) {
      if (!rule.test(style) || !element.matches('span, font, p')) continue
      const wrapper = page.createElement(tag)
      wrapper.append(...element.childNodes)
      element.append(wrapper)
    }
  }
  for (const element of page.body.querySelectorAll(unseen)) element.remove()
  for (const element of page.body.querySelectorAll('pre, [data-style*="white-space:pre"]'))
    element.innerHTML = element.innerHTML.replace(/\n(?![^<]*>)/g, '<br>')
  for (const element of page.body.querySelectorAll('br')) element.replaceWith(page.createElement('p'))
  // A table of one column, or one that holds another, is a page's layout.
  for (const table of page.body.querySelectorAll('table')) {
    if (table.querySelector('table') ?? [...table.rows].every(({ cells }) => cells.length < 2)) {
      const cells = [...table.rows].flatMap((row) => [...row.cells])
      table.replaceWith(...cells.flatMap((cell) => [...cell.childNodes, page.createElement('p')]))
    }
  }
  for (const element of page.body.querySelectorAll('[data-origin], [data-pm-slice]'))
    for (const name of ['data-origin', 'data-pm-slice']) element.removeAttribute(name)
  return withoutInvisible(page.body.innerHTML)
}

/** Without indents and blank lines. A single line keeps its ordinary spaces, since it joins a sentence. */
function cleanBlocks(blocks: Fragment, alone: boolean): Node[] {
  return blocks.content.flatMap((block) => {
    if (block.isText) return block
    if (!block.isTextblock) {
      const inner = cleanBlocks(block.content, false)
      return block.copy(Fragment.from(inner.length > 0 ? inner : block.firstChild))
    }
    const text = block.textContent
    if (alone) return block.cut(/^\s*\u3000\s*/.exec(text)?.[0].length ?? 0)
    return text.trim() ? block.cut(text.length - text.trimStart().length, text.trimEnd().length) : []
  })
}

function cleanSlice(slice: Slice): Slice {
  const blocks = cleanBlocks(slice.content, slice.content.childCount === 1).map((block, _, all) =>
    all.length > 1 && block.isTextblock && isSceneBreak(block.textContent)
      ? block.type.schema.node('sceneBreak')
      : block,
  )
  const opening = (block?: Node) => (block?.isTextblock ? 1 : 0)
  return new Slice(Fragment.from(blocks), opening(blocks[0]), opening(blocks.at(-1)))
}

export const CleanPaste = Extension.create({
  name: 'cleanPaste',
  addProseMirrorPlugins() {
    let foreign = false
    return [
      new Plugin({
        props: {
          transformPastedHTML(html) {
            foreign = !isOwnCopy(html)
            return foreign ? cleanHtml(html) : html
          },
          transformPastedText(text) {
            foreign = true
            return withoutInvisible(text).replace(/[\v\f\u2028\u2029]/g, '\n')
          },
          transformPasted(slice) {
            const cleaned = foreign ? cleanSlice(slice) : slice
            foreign = false
            return cleaned
          },
        },
      }),
    ]
  },
})
