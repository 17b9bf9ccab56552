import { Editor } from '@tiptap/core'
import { closeHistory } from '@tiptap/pm/history'
import { EditorState } from '@tiptap/pm/state'
import i18next from 'i18next'
import type { ChapterText } from '@shared/contract/chapters'
import type { Doc, Origin } from '@shared/prose/document'
import { call } from '../app/bridge'
import { patchRead } from '../app/queries'
import { Saver } from '../app/saving'
import { toast } from '../ui/Toasts'
import { whenIdle } from './composition'
import { extensions } from './extensions'
import { rangeOf, showHighlights, type Highlight } from './highlights'
import { withOrigin } from './origin'
import { SceneBreak } from './scene-break'

/** One chapter's text in its editor: it saves itself, and takes in changes that were made elsewhere. */
export class Manuscript {
  readonly editor: Editor
  readonly #saver: Saver
  #revision: number
  #stored: ChapterText
  #highlights: readonly Highlight[] = []
  #closed = false

  constructor(
    private readonly ref: { workId: string; chapterId: string },
    text: ChapterText,
  ) {
    this.#revision = text.revision
    this.#stored = text
    this.#saver = new Saver(() => this.#save(), {
      busy: () => this.#composing,
      onSettled: () => (this.#closed ? this.close() : this.#catchUp()),
    })
    this.editor = new Editor({
      extensions,
      content: text.doc,
      injectCSS: false,
      // An asterisk in a story is an asterisk.
      enableInputRules: [SceneBreak],
      enablePasteRules: false,
      coreExtensionOptions: { clipboardTextSerializer: { blockSeparator: '\n' } },
      editorProps: {
        attributes: { class: 'prose', 'aria-label': i18next.t('desk.text'), 'aria-multiline': 'true', role: 'textbox' },
        // Keeps the caret clear of the action bar, which floats over the page.
        scrollThreshold: { top: 40, bottom: 120, left: 0, right: 0 },
        scrollMargin: { top: 40, bottom: 140, left: 0, right: 0 },
      },
      onUpdate: () => this.#saver.touch(),
    })
  }

  get #composing(): boolean {
    return !this.editor.isDestroyed && this.editor.view.composing
  }

  /** Hears the stored text. A newer one replaces the editor's only when nothing typed here is unsaved. */
  receive(text: ChapterText): void {
    this.#stored = text
    if (this.#saver.settled) this.#catchUp()
  }

  highlight(highlights: readonly Highlight[]): void {
    this.#highlights = highlights
    whenIdle(this.editor, () => showHighlights(this.editor, highlights))
  }

  select(quote: string): void {
    const range = rangeOf(this.editor.state.doc, quote)
    if (range) this.editor.chain().focus().setTextSelection(range).scrollIntoView().run()
  }

  /** Puts `text` in place of a quote, as one step that can be undone. A paragraph left empty goes too. */
  replace(quote: string, text: string, origin: Origin | null): void {
    const { doc, tr } = this.editor.state
    const range = rangeOf(doc, quote)
    if (!range) return
    const start = doc.resolve(range.from)
    if (text) tr.insertText(text, range.from, range.to)
    else if (range.to - range.from < start.parent.content.size) tr.delete(range.from, range.to)
    else tr.delete(start.before(), start.after())
    this.editor.view.dispatch(closeHistory(withOrigin(tr, origin)))
  }

  /** Lets go of the editor once all that was typed in it is stored. */
  close(): void {
    this.#closed = true
    if (this.#saver.settled) this.editor.destroy()
  }

  async #save(): Promise<void> {
    const { workId, chapterId } = this.ref
    const doc = this.editor.state.doc.toJSON() as Doc
    const { saved, revision, length } = await call('chapters.save', {
      workId,
      chapterId,
      baseRevision: this.#revision,
      doc,
    })
    if (saved) this.#revision = revision
    else toast(i18next.t('desk.conflict'), { tone: 'alert' })
    patchRead('chapters.list', { workId }, (list) =>
      list.map((each) => (each.id === chapterId ? { ...each, length } : each)),
    )
  }

  #catchUp(): void {
    if (this.#stored.revision <= this.#revision || this.editor.isDestroyed) return
    this.#revision = this.#stored.revision
    // A new state has no undo history. Undoing a merge or a take here would undo its text and not its memory.
    const { schema, view, state } = this.editor
    view.updateState(EditorState.create({ doc: schema.nodeFromJSON(this.#stored.doc), plugins: state.plugins }))
    showHighlights(this.editor, this.#highlights)
  }
}
