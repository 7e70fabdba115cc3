-- From each sampled event's emit until its dispatch.
create or replace function signalbox.dispatch_spans(p_batches signalbox.span_queue[], p_sampler signalbox.tracing) returns setof signalbox.span
language sql stable as $$
    select t.trace_id, signalbox.span_id('dispatch', e.id::text),
           case when e.root_id is null or e.name like 'signalbox.%' then t.parent_id else signalbox.span_id('emit', e.id::text) end,
           t.trace_state, 'dispatch', 'dispatch ' || e.name, e.emitted_at, b.queued_at,
           (select true from signalbox.dispatch_failures where event_id = e.id) is not null,
           jsonb_build_object('signalbox.event.id', e.id, 'signalbox.event.name', e.name), null, null
    from unnest(p_batches) b, unnest(b.ids) given,
         lateral (select id, name, emitted_at, metadata, root_id from signalbox.event_log where id = given offset 0) e,
         signalbox.trace_of(e.metadata, coalesce(e.root_id, e.id)) t
    where b.kind = 'dispatch' and signalbox.is_sampled(t.trace_id, t.parent_flags, p_sampler)
$$;
