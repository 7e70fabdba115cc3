-- Of sampled attempts. Their replies and errors are left out, as those may quote a payload.
create or replace function signalbox.attempt_spans(p_batches signalbox.span_queue[], p_sampler signalbox.tracing) returns setof signalbox.span
language sql stable as $$
    select t.trace_id, signalbox.span_id('attempt', (l.f).id::text, a.token::text),
           coalesce(signalbox.span_id('step', (l.f).execution_id::text, (l.f).step), signalbox.span_id('dispatch', (l.f).event_id::text)),
           t.trace_state, 'attempt', 'send ' || c.name, a.started_at, a.finished_at, a.outcome <> 'delivered',
           jsonb_strip_nulls(jsonb_build_object(
               'signalbox.channel', c.name, 'signalbox.effect.key', (l.f).effect_key, 'signalbox.attempt.outcome', a.outcome,
               case c.kind when 'email' then 'signalbox.attempt.code' else 'http.response.status_code' end, a.code)), null, null
    from unnest(p_batches) b, unnest(b.effect_ids, b.tokens) given(effect_id, token),
         lateral (select f from signalbox.effect_ledger f where id = given.effect_id offset 0) l,
         lateral (select * from signalbox.trace_of_effect(l.f) t where signalbox.is_sampled(t.trace_id, t.parent_flags, p_sampler) offset 0) t,
         lateral (select * from signalbox.effect_attempts
                  where effect_id = given.effect_id and token = given.token and not late and t.trace_id is not null offset 0) a,
         lateral (select name, kind from signalbox.channels where id = (l.f).channel_id offset 0) c
    where b.kind = 'attempt'
$$;
