import './craft.css'
import { create } from 'zustand'
import { useCommands } from '../../../app/commands'
import { useTranslation } from '../../../i18n'
import { View } from '../../../ui/View'
import { Pace } from './Pace'
import { Rules } from './Rules'
import { Scan } from './Scan'
import { Style } from './Style'

const sections = ['style', 'pace', 'rules', 'scan'] as const
type Section = (typeof sections)[number]

const useSection = create<Section>(() => 'style')
const show = (section: Section) => useSection.setState(section, true)

/** The Craft view: the style, pace, rules and scan of the whole book. */
export function Craft() {
  const { t } = useTranslation()
  const section = useSection()
  useCommands(sections.map((each) => ({ label: t(`${each}.title`), run: () => show(each) })))
  return (
    <View
      label={t('craft.title')}
      value={section}
      options={sections.map((each) => [each, t(`${each}.title`)])}
      onChange={show}
    >
      <div className="view-body" key={section}>
        <div className="view-column wide craft">
          {section === 'style' && <Style />}
          {section === 'pace' && <Pace onScan={() => show('scan')} />}
          {section === 'rules' && <Rules />}
          {section === 'scan' && <Scan />}
        </div>
      </div>
    </View>
  )
}
