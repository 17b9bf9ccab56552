export type CraftErrorCode = 'no_genre' | 'sample_too_short' | 'sample_foreign' | 'no_style'
