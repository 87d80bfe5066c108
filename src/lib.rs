//! Lets a coding agent ask its person structured questions and get back exactly what they said.
