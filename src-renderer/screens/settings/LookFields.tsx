import type { Preferences } from '@shared/contract/library'
import { setPreferences, usePreferences } from '../../app/preferences'
import { useTranslation } from '../../i18n'
import { SelectField, TextField } from '../../ui/Field'
import { Tick } from '../../ui/Tick'
import { fonts, usualDialect, usualLook } from './look'

const themes = ['system', 'paper', 'night'] as const
const choices = {
  fontSize: [14, 15, 16, 17, 18, 19, 20, 22, 24, 28, 32],
  lineHeight: [1.5, 1.7, 1.9, 2.1, 2.4],
  pageWidth: [560, 640, 720, 840, 960, 1200],
}

/** How the page looks. Each choice takes effect as it is made. */
export function LookFields() {
  const { t } = useTranslation()
  const look = { ...usualLook, ...usePreferences() }
  const { theme = 'system', font, ownFont, typewriter, spelling = usualDialect } = look
  return (
    <>
      <div className="field-row">
        <SelectField
          label={t('settings.theme')}
          value={theme}
          options={themes.map((each) => [each, t(`settings.themes.${each}`)])}
          onChange={({ target }) => setPreferences({ theme: target.value as Preferences['theme'] })}
        />
        <SelectField
          label={t('look.font')}
          value={font}
          options={fonts.map((each) => [each, t(`look.fonts.${each}`)])}
          onChange={({ target }) => setPreferences({ font: target.value as Preferences['font'] })}
        />
      </div>
      {font === 'own' && (
        <TextField
          label={t('look.ownFont')}
          defaultValue={ownFont}
          maxLength={100}
          onChange={({ target }) => setPreferences({ ownFont: target.value })}
        />
      )}
      <div className="field-row">
        {(['fontSize', 'lineHeight', 'pageWidth'] as const).map((name) => (
          <SelectField
            key={name}
            label={t(`look.${name}`)}
            value={look[name]}
            options={choices[name].map((each) => [String(each), String(each)])}
            onChange={({ target }) => setPreferences({ [name]: Number(target.value) })}
          />
        ))}
      </div>
      <SelectField
        label={t('spelling.title')}
        hint={t('spelling.hint')}
        value={spelling}
        options={(['us', 'gb', 'off'] as const).map((each) => [each, t(`spelling.dialects.${each}`)])}
        onChange={({ target }) => setPreferences({ spelling: target.value as Preferences['spelling'] })}
      />
      <Tick
        label={t('look.typewriter')}
        hint={t('look.typewriterHint')}
        checked={typewriter}
        onChange={(on) => setPreferences({ typewriter: on })}
      />
    </>
  )
}
