import { expose } from 'comlink';
import { Player } from '../sim/trials/player.js';

expose(new Player());
