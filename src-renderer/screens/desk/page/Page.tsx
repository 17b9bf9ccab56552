import '../../../editor/prose.css'
import './page.css'
import { Lock } from 'lucide-react'
import { useCallback, useEffect } from 'react'
import { act } from '../../../app/actions'
import { lazily } from '../../../app/lazily'
import { useNavigation } from '../../../app/navigation'
import { usePreferences } from '../../../app/preferences'
import { useTranslation } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { Segments } from '../../../ui/Segments'
import { draftName } from '../../chapter/draft-words'
import { useChapter, useLayout } from '../../chapter/open-chapter'
import { DraftText } from '../../drafting/DraftText'
import { setPublished } from '../../editing/binder/actions'
import { FoundMarks } from '../../editing/find/FoundMarks'
import { Snapshot } from '../../editing/history/Snapshot'
import { showCardOf, useHighlights } from '../../review/highlighting'
import { styleOf } from '../../settings/look'
import { ActionBar } from './ActionBar'
import { EditorSetup } from './EditorSetup'
import { Heading } from './Heading'
import { NameCard } from './NameCard'
import { PageTools } from './PageTools'
import { SelectionMenu } from './SelectionMenu'
import { Spelling } from './Spelling'

const ChapterOrigins = lazily(() => import('../../origins/ChapterOrigins'), 'ChapterOrigins')

/** Switches the page between the chapter's own text and its undecided drafts. */
function Takes() {
  const { t } = useTranslation()
  const { drafts, draft, show } = useChapter()
  const takes = drafts.flatMap(({ id, undecided }) => (undecided ? [[id, draftName(drafts, id)] as const] : []))
  return (
    takes.length > 0 && (
      <Segments
        label={t('desk.takes')}
        value={draft?.id ?? 'text'}
        options={[['text', t('desk.text')], ...takes]}
        onChange={show}
      />
    )
  )
}

function LockedNote() {
  const { t } = useTranslation()
  const { workId, chapterId } = useChapter().ref
  return (
    <p className="row locked-note">
      <Lock size={13} />
      <span className="spacer">{t('serial.locked')}</span>
      <Button onClick={() => act(() => setPublished(workId, [chapterId], 'unlocked'))}>{t('serial.unlockOne')}</Button>
    </p>
  )
}

/** The middle of the desk: the chapter's editor, or the draft that is shown in its place. */
export function Page() {
  const preferences = usePreferences()
  const tinted = useLayout((layout) => layout.tinted)
  const { work, chapter, manuscript, draft, show } = useChapter()
  const mount = useCallback((place: HTMLElement | null) => place?.append(manuscript.editor.view.dom), [manuscript])
  const reveal = useNavigation((navigation) => navigation.reveal)
  useEffect(() => {
    if (reveal === null) return
    if (draft) return show('text')
    manuscript.select(reveal)
    useNavigation.setState({ reveal: null })
  }, [reveal, draft, manuscript, show])
  const highlights = useHighlights()

  return (
    <main className="page" style={styleOf(preferences)}>
      <div className="page-scroller">
        <div className={preferences.typewriter ? 'sheet typewriter' : 'sheet'}>
          <Heading />
          <Takes />
          {chapter.status === 'published' && <LockedNote />}
          {tinted && !draft && <ChapterOrigins />}
          <div lang={work.language} className={tinted ? 'tinted' : undefined} onClick={showCardOf}>
            {draft && <DraftText key={draft.id} draft={draft} highlights={highlights} />}
            <div ref={mount} hidden={Boolean(draft)} />
          </div>
          <FoundMarks />
          <Snapshot />
          <Spelling />
          <SelectionMenu />
          <NameCard />
          <EditorSetup />
        </div>
      </div>
      <ActionBar />
      <PageTools />
    </main>
  )
}
