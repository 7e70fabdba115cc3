-- Those of these words that mean the same wherever they stand. A short number may be anyone's amount.
create or replace function signalbox.distinctive(p_words text[]) returns text[]
language sql immutable as $$
    select array(select distinct word from unnest(p_words) word where length(word) >= 4 and word !~ '^[0-9.]{1,6}$')
$$;
