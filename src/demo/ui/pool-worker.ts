import { expose } from 'comlink';
import { Player } from '../sim/pool/player.js';

expose(new Player());
