export type CraftErrorCode = 'no_genre' | 'sample_too_short' | 'no_style'
