//! Reading, case by case.
