// What the golfer's module can be asked.

import { Golfer } from "../../../generated/golfer";
import { golfing } from "../jobs";

export const api = golfing(Golfer);
