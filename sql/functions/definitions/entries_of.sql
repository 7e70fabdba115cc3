-- The entries of a definitions file, and its retention as one more.
create or replace function signalbox.entries_of(p_document json) returns table (section text, name text, entry jsonb)
language sql immutable as $$
    select s.key, e.key, e.value from jsonb_each(p_document::jsonb) s, jsonb_each(case when jsonb_typeof(s.value) = 'object' then s.value end) e
    union all
    select '', 'retention', coalesce(p_document::jsonb -> 'retention', '"7d"')
$$;
