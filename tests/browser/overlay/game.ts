import { countHdrValues, photograph } from './babylon.js';
import { photographThree } from './three.js';

Object.assign(window, { photograph, photographThree, countHdrValues });
