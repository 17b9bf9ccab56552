import './bible.css'
import './story-notes.css'
import { useTranslation } from '../../i18n'
import { View } from '../../ui/View'
import { bibleParts, showBible, useBiblePart } from '../links/to-bible'
import { ChapterSlider } from '../memory/as-of'
import { Entries } from './Entries'
import { Events } from './Events'
import { FileMenu } from './FileMenu'
import { NarrativeState } from './NarrativeState'
import { Notes } from './Notes'
import { Relations } from './Relations'
import { Secrets } from './Secrets'
import { StoryTimeline } from './StoryTimeline'
import { Types } from './Types'
import { WhoIsWho } from './WhoIsWho'

const parts = {
  entries: Entries,
  people: WhoIsWho,
  relations: Relations,
  events: Events,
  clock: StoryTimeline,
  secrets: Secrets,
  state: NarrativeState,
  notes: Notes,
  types: Types,
}

export function Bible() {
  const { t } = useTranslation()
  const part = useBiblePart()
  const Part = parts[part]

  return (
    <View
      label={t('views.bible')}
      value={part}
      onChange={(chosen) => showBible(chosen)}
      options={bibleParts.map((each) => [each, t(`bible.part.${each}`)])}
      tools={
        <>
          <FileMenu />
          {part !== 'types' && part !== 'people' && <ChapterSlider />}
        </>
      }
    >
      <Part />
    </View>
  )
}
