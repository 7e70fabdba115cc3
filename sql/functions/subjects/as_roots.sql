-- Events as the beginning of descendants_of.
create or replace function signalbox.as_roots(p_event_ids uuid[]) returns signalbox.descendant[]
language sql immutable as $$
    select array(select row(id, id, null, null, true)::signalbox.descendant from unnest(p_event_ids) id)
$$;
