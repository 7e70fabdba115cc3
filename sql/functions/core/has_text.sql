-- What every text filter means: the text occurs in it, in any case, and none of it is a pattern.
create or replace function signalbox.has_text(p_in text, p_text text) returns boolean
language sql immutable as $$
    select (strpos(lower(p_in), lower(p_text)) > 0) is true
$$;
