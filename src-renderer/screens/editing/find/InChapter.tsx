import { closeHistory } from '@tiptap/pm/history'
import { useEditorState } from '@tiptap/react'
import { ChevronDown, ChevronUp } from 'lucide-react'
import { useDeferredValue, useMemo } from 'react'
import type { Finder } from '@shared/prose/finder'
import { act } from '../../../app/actions'
import { rewrite } from '../../../editor/bulk-changes'
import type { Manuscript } from '../../../editor/manuscript'
import { withOrigin } from '../../../editor/origin'
import { useTranslation } from '../../../i18n'
import { Button, IconButton } from '../../../ui/Button'
import { Paged } from '../../../ui/Paged'
import { Excerpt } from '../Excerpt'
import { matchesIn, selectMatch, stepThrough, useFind } from './find-state'

/** The open chapter's matches, each as it would read once replaced. */
export function InChapter({ manuscript, finder }: { manuscript: Manuscript; finder: Finder }) {
  const { t } = useTranslation()
  const { editor } = manuscript
  const replacement = useFind((find) => find.replacement)
  const { doc, selection } = useDeferredValue(
    useEditorState({ editor, selector: () => editor.state, equalityFn: Object.is }),
  )
  const matches = useMemo(() => matchesIn(doc, finder), [doc, finder])
  const current = matches.find(({ from, to }) => from === selection.from && to === selection.to)
  const count = matches.length

  function replaceOne(): void {
    if (current && editor.state.doc === doc)
      editor.view.dispatch(
        closeHistory(withOrigin(editor.state.tr.insertText(replacement, current.from, current.to), 'kept')),
      )
    stepThrough(editor, finder, true)
  }
  const replaceAll = () =>
    manuscript.changeThroughout(
      (tr) => rewrite(tr, (text) => finder.replacements(text, replacement)),
      t('find.replaced', { count }),
    )

  return (
    <>
      <div className="row">
        <span className="spacer muted" role="status">
          {current ? `${matches.indexOf(current) + 1} / ${count}` : t('find.count', { count })}
        </span>
        <IconButton
          icon={ChevronUp}
          repeats
          label={t('find.previous')}
          onClick={() => stepThrough(editor, finder, false)}
        />
        <IconButton
          icon={ChevronDown}
          repeats
          label={t('find.next')}
          onClick={() => stepThrough(editor, finder, true)}
        />
      </div>
      <div className="row">
        <Button disabled={count === 0} onClick={replaceOne}>
          {t('find.replace')}
        </Button>
        <Button disabled={count === 0} onClick={() => act(replaceAll)}>
          {t('find.replaceAll')}
        </Button>
      </div>
      <div className="hits">
        <Paged items={matches} size={100}>
          {(match) => (
            <button key={match.from} aria-current={match === current} onClick={() => selectMatch(editor, match)}>
              <Excerpt words={finder.excerpt(match.paragraph, match.at)} replacement={replacement || undefined} />
            </button>
          )}
        </Paged>
      </div>
    </>
  )
}
