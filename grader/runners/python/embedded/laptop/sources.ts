import builtInTypes from "../../driver/core/built_in_types.py?raw";
import errorNumbers from "./error_numbers.py?raw";
import linux from "./linux.py?raw";
import threads from "./threads.py?raw";
import timeZones from "./time_zones.py?raw";
import wideNumbers from "./wide_numbers.py?raw";

/** What makes the embedded Python behave as a laptop's does. It comes before the driver. */
export const LAPTOP_SOURCES = {
  "python/driver/core/built_in_types.py": builtInTypes,
  "python/embedded/laptop/error_numbers.py": errorNumbers,
  "python/embedded/laptop/wide_numbers.py": wideNumbers,
  "python/embedded/laptop/time_zones.py": timeZones,
  "python/embedded/laptop/threads.py": threads,
  "python/embedded/laptop/linux.py": linux,
};
