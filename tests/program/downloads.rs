//! Every file of a download belongs to one student.
