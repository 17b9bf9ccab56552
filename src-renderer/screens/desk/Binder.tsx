export { addChapter } from './binder/actions'
