-- The headers traceparent and tracestate of an attempt. While nobody exports spans, those that came are passed on.
create or replace function signalbox.trace_headers(p_effect_id bigint, p_token bigint) returns text[]
language plpgsql stable as $$
declare
    v_sampler signalbox.tracing := (select t from signalbox.tracing t where is_the_row and signalbox.is_tracing());
begin
    return (select array['00-' || trace_id || '-' || case
                       when v_sampler is null then parent_id || '-' || parent_flags
                       when signalbox.is_sampled(trace_id, parent_flags, v_sampler) then signalbox.span_id('attempt', f.id::text, p_token::text) || '-01'
                       else coalesce(parent_id, signalbox.span_id('attempt', f.id::text, p_token::text)) || '-00' end, trace_state]
            from signalbox.effect_ledger f, signalbox.trace_of_effect(f) where f.id = p_effect_id);
end
$$;
