-- The texts and numbers anywhere in a value. One or two characters could not be told from others', and are left out.
create or replace function signalbox.words_of(p_value jsonb) returns setof text
language sql immutable as $$
    select word from signalbox.subject_values(p_value, 'strict $.**') word where length(word) >= 3
$$;
