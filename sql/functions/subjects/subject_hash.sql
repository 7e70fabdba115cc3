-- What event_subjects holds for an event that is about this.
create or replace function signalbox.subject_hash(p_kind text, p_value text) returns bigint
language sql immutable as $$
    select hashtextextended((p_kind || ' ' || p_value) collate "C", 0)
$$;
