// What the module with the Python front end can be asked.

import * as wasm from "../../../generated/python";
import { golfing, testing } from "../jobs";

export const api = {
  pythonRun: wasm.pythonRun,
  pythonCompile: wasm.pythonCompile,
  pythonAnswer: wasm.pythonAnswer,
  ...testing(wasm.Tester),
  ...golfing(wasm.Golfer),
};
