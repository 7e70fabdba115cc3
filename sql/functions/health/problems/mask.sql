-- A message without what differs between its occurrences: addresses, and words that have a digit or look like an id.
-- A timeout and a status stay, as they tell causes apart.
create or replace function signalbox.mask(p_message text) returns text
language sql immutable as $$
    select left(btrim(regexp_replace(regexp_replace(regexp_replace(signalbox.without_markup(left(p_message, 600)),
        '\s+', ' ', 'g'),
        '[\w.+-]+@[\w.-]*\w|\m(?!(?<=timed out after )(\d+(ms|[smh]))+\M|(?<=HTTP )\d{3}\M|(?<=^)[45]\d\d [A-Z])\w*\d\w*'
            || '|\m[a-z]+_[a-z]*[A-Z]\w{5,}|\m[a-f]{8,}\M', '#', 'g'),
        -- What is left of one id, time or address.
        '(\w+[-:])*#([-:.,/+=]+(#|[a-f]{4}\M))*', '#', 'g')), 160)
$$;
