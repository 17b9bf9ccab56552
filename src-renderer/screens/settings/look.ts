import type { CSSProperties } from 'react'
import type { Preferences } from '@shared/contract/library'

export const fonts = ['serif', 'kai', 'sans', 'own'] as const

export const usualLook = {
  font: 'serif',
  ownFont: '',
  fontSize: 18,
  lineHeight: 1.9,
  pageWidth: 720,
  typewriter: false,
}

export const usualDialect = /^en-(?:GB|AU|NZ|IE|IN|ZA)/.test(navigator.language) ? 'gb' : 'us'

/** The author's choices, as the properties that the page's style sheet reads. */
export function styleOf(preferences: Preferences): CSSProperties {
  const { font, ownFont, fontSize, lineHeight, pageWidth } = { ...usualLook, ...preferences }
  const families: Record<string, string | undefined> = {
    kai: "'LXGW WenKai', 'Kaiti SC', KaiTi, STKaiti, 'AR PL UKai CN', var(--serif)",
    sans: 'var(--sans)',
    own: `${JSON.stringify(ownFont)}, var(--serif)`,
  }
  return {
    '--prose-font': families[font],
    '--prose-size': `${fontSize}px`,
    '--prose-leading': lineHeight,
    '--sheet-width': `${pageWidth}px`,
  } as CSSProperties
}
