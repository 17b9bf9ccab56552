import './bible.css'
import { useTranslation } from 'react-i18next'
import { View } from '../../ui/View'
import { bibleParts, showBible, useBiblePart } from '../links/to-bible'
import { ChapterSlider } from '../memory/as-of'
import { Entries } from './Entries'
import { Events } from './Events'
import { FileMenu } from './FileMenu'
import { NarrativeState } from './NarrativeState'
import { Notes } from './Notes'
import { Relations } from './Relations'
import { Types } from './Types'

const parts = {
  entries: Entries,
  relations: Relations,
  events: Events,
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
          {part !== 'types' && <ChapterSlider />}
        </>
      }
    >
      <Part />
    </View>
  )
}
