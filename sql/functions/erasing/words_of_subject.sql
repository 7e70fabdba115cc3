-- What erasing events that are about someone looks for outside them: the value that names them, and whatever else these
-- events hold that the latest 200 others of their names do not. So "EUR" and "paid" stay where they are.
create or replace function signalbox.words_of_subject(p_event_ids uuid[], p_kind text, p_value text) returns signalbox.erasure[]
language sql stable as $$
    with own as materialized (
        select * from signalbox.event_log where id = any (p_event_ids)
    ), common as materialized (
        select signalbox.words_of(jsonb_build_array(other.payload, other.metadata)) as word
        from signalbox.subject_paths p,
             lateral (select * from signalbox.event_log where name = p.event_name order by emitted_at desc, seq desc limit 200) other
        where p.kind = p_kind and p.event_name in (select name from own) and pg_column_size(other.payload) < 16000
          and p_value not in (select signalbox.subject_values(other.payload, p.path))
        union select name from signalbox.channels
        union select name from signalbox.tasks
        union select name from own
    )
    select array(
        select row(e.id, null, null, true, array(
                   select distinct signalbox.spellings_of(word)
                   from (select word from signalbox.words_of(jsonb_build_array(e.payload, e.metadata, e.dedupe_key)) word
                         where word not in (select word from common)
                         union select signalbox.words_of(to_jsonb(p_value))) words), null)::signalbox.erasure
        from own e)
$$;
