-- Says who erased how much and why, and not what, even if the note does.
create or replace function signalbox.audit_erasure(
    p_by text, p_subject text, p_note text, p_words text[], p_event_ids uuid[], p_counts signalbox.erasure_count[], p_detail jsonb)
returns void
language sql volatile as $$
    select signalbox.audit(p_by, 'erase', p_subject, signalbox.erased_text(p_note, signalbox.erasure_of(p_words)), p_detail || jsonb_build_object(
        'events', p_event_ids, 'names', (select jsonb_agg(distinct name) from signalbox.event_log where id = any (p_event_ids)),
        'counts', (select jsonb_object_agg(what, count) from (select what, sum(count) as count from unnest(p_counts) group by what) sums)))
$$;
