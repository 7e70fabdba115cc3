-- The erasure of these words, for what belongs to no erased event.
create or replace function signalbox.erasure_of(p_words text[]) returns signalbox.erasure
language sql immutable as $$
    select row(null, null, null, false, p_words, null)::signalbox.erasure
$$;
